package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.dropSource;
import static dev.urlsieve.cluster.BulkCalls.putSource;
import static dev.urlsieve.cluster.BulkCalls.removeMember;
import static dev.urlsieve.cluster.BulkCalls.yeses;
import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.SharedCluster;
import dev.urlsieve.testing.Threads;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What one member acknowledges holds at once on the others. */
@Tag(SharedCluster.TAG)
class ClusterAgreementIT {
    private final ClusterProcesses cluster = SharedCluster.get();
    private final Client client = cluster.client();

    @Test
    void allDescribeTheSameRing() {
        List<JsonNode> members =
                cluster.member(0).view().get("members").valueStream().toList();

        assertThat(members)
                .extracting(member -> member.get("id").asString())
                .containsExactlyInAnyOrderElementsOf(
                        cluster.members().stream().map(Member::id).toList());
        assertThat(members.stream()
                        .map(member -> member.get("virtualNodes").asInt())
                        .distinct())
                .hasSize(1)
                .allMatch(count -> count > 1);
        assertThat(members.stream()
                        .mapToDouble(member -> member.get("share").asDouble())
                        .sum())
                .isCloseTo(1, within(1e-3));
        for (Member member : cluster.members()) {
            assertThat(member.view().get("members").valueStream()).containsExactlyInAnyOrderElementsOf(members);
            assertThat(member.metric("urlsieve_cluster_members{state=\"up\"}")).isEqualTo(3);
            assertThat(member.metric("urlsieve_cluster_members{state=\"down\"}"))
                    .isZero();
            assertThat(member.metric("urlsieve_cluster_settled")).isEqualTo(1);
            assertThat(member.metric("urlsieve_cluster_sent_bytes_total")).isPositive();
        }
        removeMember(cluster.member(0), "00000000-0000-0000-0000-000000000000").expect(404);
    }

    @Test
    void ofThreeMembersAddingTheSameUrlsExactlyOneCallsEachNew() throws Exception {
        for (int batch = 0; batch < 30; batch++) {
            List<String> urls = numbered("raced" + batch, 0, 1_000);

            List<String> replies =
                    Threads.together(3, i -> cluster.member(i).client().answers("seen", "add", urls));

            assertThat(IntStream.range(0, urls.size())
                            .filter(url -> replies.stream()
                                            .filter(it -> it.charAt(url) == '1')
                                            .count()
                                    != 1)
                            .mapToObj(urls::get))
                    .as("URLs not called new exactly once")
                    .isEmpty();
        }
    }

    @Test
    void anIdempotencyKeyHoldsOnEveryMember() throws Exception {
        for (String filter : List.of("seen", "blacklist")) {
            List<String> urls = numbered("keyed", 0, 1_000);
            Client keyed = client.with("Idempotency-Key", "shared");

            assertThat(Threads.together(6, thread -> yeses(keyed.answers(filter, "add", urls))))
                    .containsOnly(1_000L);
            for (Member member : cluster.members()) {
                member.client()
                        .with("Idempotency-Key", "shared")
                        .sendLines(filter, "add", numbered("other", 0, 1))
                        .expect(422);
            }
            assertAllNo(client, filter, "check", numbered("other", 0, 1));
        }
    }

    @Test
    void ofRacingCreatesOneWinsAndADeleteEmptiesTheNameEverywhere() throws Exception {
        for (int round = 0; round < 5; round++) {
            List<Integer> statuses = Threads.together(
                    3,
                    i -> cluster.member(i)
                            .client()
                            .create("raced", "{\"expectedInsertions\": " + (1_000 + i) + "}")
                            .status());

            assertThat(statuses).containsExactlyInAnyOrder(201, 409, 409);
            assertThat(cluster.members())
                    .extracting(member -> member.client()
                            .stats("raced")
                            .get("expectedInsertions")
                            .asInt())
                    .containsOnly(1_000 + statuses.indexOf(201));
            assertAllYes(client, "raced", "add", numbered("again", 0, 10));
            cluster.member(round % 3).client().delete("raced").expect(204);
            cluster.members()
                    .forEach(member ->
                            member.client().checkOne("raced", "a.example").expect(404));
        }
        assertThat(Threads.together(
                        3,
                        i -> cluster.member(i)
                                .client()
                                .create("raced", "{\"expectedInsertions\": 10}")
                                .status()))
                .containsExactlyInAnyOrder(201, 200, 200);
    }

    @Test
    void everyChangeToABlacklistHoldsAtOnceOnAll() {
        client.create("agreed", "{\"kind\": \"blacklist\", \"expectedInsertions\": 1000}")
                .expect(201);
        for (Member member : cluster.members()) {
            Client writer = member.client();
            assertAllYes(writer, "agreed", "add", List.of("a.example"));
            assertAllAnswer("100");
            putSource(writer, "agreed", "feed", List.of("b.example"));
            assertAllAnswer("110");
            putSource(writer, "agreed", "feed", List.of("c.example"));
            assertAllAnswer("101");
            assertAllYes(writer, "agreed", "remove", List.of("a.example"));
            assertAllAnswer("001");
            dropSource(writer, "agreed", "feed");
            assertAllAnswer("000");
        }
    }

    private void assertAllAnswer(String expected) {
        assertThat(cluster.members())
                .extracting(member ->
                        member.client().answers("agreed", "check", List.of("a.example", "b.example", "c.example")))
                .containsOnly(expected);
    }
}
