package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.putSource;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.SmallDisk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A member that is up, but whose disk or process doesn't work. */
class ClusterSickMemberIT extends ClusterStory {
    private Member sick;
    private SmallDisk disk;

    @BeforeAll
    void startWithOneOnASmallDisk() throws IOException {
        cluster = new ClusterProcesses(getClass().getSimpleName(), List.of());
        sick = cluster.member(0);
        disk = new SmallDisk(sick.dataFolder(), 1_024);
        cluster.start();
        ledger = new Ledger(cluster.client());
    }

    @AfterAll
    void removeDisk() throws IOException {
        disk.thaw();
        sick.kill();
        disk.close();
    }

    @Test
    @Order(1)
    void aCursorMeansTheSameOnEveryMemberAfterAFeedWasRefused() {
        Client client = cluster.client();
        client.create("paged", "{\"kind\": \"blacklist\"}").expect(201);
        // Only the member that tries a feed first gives it an edition.
        String tooSlow =
                IntStream.range(0, 200).mapToObj(n -> "a{1," + (n + 1) + "}").collect(Collectors.joining("\n"));
        client.putSource("paged", "refused?scope=regex", tooSlow.getBytes(UTF_8))
                .expect(400);
        putSource(client, "paged", "second", numbered("b", 0, 10));
        putSource(client, "paged", "first", numbered("a", 0, 10));

        List<String> patterns = new ArrayList<>();
        for (String cursor = ""; cursor != null && patterns.size() < 100; ) {
            JsonNode page = client.get("/v1/filters/paged/rules?limit=3&cursor=" + cursor)
                    .expect(200)
                    .json();
            page.get("rules").forEach(rule -> patterns.add(rule.get("pattern").asString()));
            cursor = page.path("nextCursor").asString(null);
        }

        assertThat(patterns).hasSize(20).doesNotHaveDuplicates();
    }

    @Test
    @Order(2)
    void aScrapeWaitsForNoOtherMember() throws Exception {
        String insertions = "urlsieve_insertions{filter=\"" + Ledger.CRAWL + "\"}";
        EVENTUALLY.until(() -> cluster.member(1).metric(insertions) > 0);

        Traffic.during(cluster, ledger, () -> {
            sick.signal("STOP");
            // A scrape that waited would have ended only once the other was dropped, or have no figure.
            Thread.sleep(1_000);
            assertThat(cluster.member(1).metric(insertions)).isPositive();
            assertThat(cluster.member(1).addressesSeen(true)).contains(sick.address());
            assertAddsResumeWithout(sick);
            sick.signal("CONT");
            assertThat(sick.process().awaitExit()).isNotZero();
            cluster.start();
        });
    }

    @Test
    @Order(3)
    void aMemberWhoseDiskFreezesIsDropped() throws Exception {
        Traffic.during(cluster, ledger, () -> {
            disk.freeze();
            noteFault();
            try {
                awaitNotReady(sick, "disk has stopped answering");
                assertThat(cluster.member(1).metric("urlsieve_cluster_serving")).isOne();
                assertAddsResumeWithout(sick);
            } finally {
                disk.thaw();
            }
            assertThat(sick.process().awaitExit()).isNotZero();
            cluster.start();
        });
    }

    @Test
    @Order(4)
    void withNoMajorityToDropItNoCallOutlivesItsDeadline() throws IOException {
        Member healthy = cluster.member(1);
        List<String> urls = numbered("deadline", 0, 1_000);
        Client keyed = healthy.client().with("Idempotency-Key", "deadline");
        cluster.member(2).kill();
        assertAddsResumeWithout(cluster.member(2));

        disk.freeze();
        try {
            List<Supplier<Client.Reply>> calls = List.of(
                    () -> keyed.sendLines(Ledger.CRAWL, "add", urls),
                    () -> healthy.client().sendLines("paged", "add", urls),
                    () -> healthy.client().create("late", "{\"expectedInsertions\": 100}"));
            List<CompletableFuture<Client.Reply>> replies = calls.stream()
                    .map(call -> CompletableFuture.supplyAsync(call, work -> new Thread(work).start()))
                    .toList();

            assertThat(replies)
                    .allSatisfy(reply -> reply.get(35, TimeUnit.SECONDS).expect(503));
            assertThat(healthy.process().log()).contains("The disk of the member at " + sick.address());
            assertThat(healthy.metric("urlsieve_cluster_settled")).isZero();
        } finally {
            disk.thaw();
        }

        cluster.start();
        assertAllYes(keyed, Ledger.CRAWL, "add", urls);
        ledger.crawled(urls);
    }

    @Test
    @Order(5)
    void aMemberWhoseDiskIsFullLeaves() throws Exception {
        Traffic.during(cluster, ledger, () -> {
            disk.fill();
            noteFault();
            putSource(cluster.member(1).client(), "paged", "third", numbered("c", 0, 10_000));
            assertThat(sick.process().awaitExit()).isNotZero();
            assertAddsResumeWithout(sick);
            disk.free();
            cluster.start();
        });
    }
}
