package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Threads;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BetweenCrawlsTest extends ApiTest {
    private static final List<String> SITES = List.of(
            "https://a.example/1",
            "http://me:pw@a.example.:81/2",
            "www.a.example/3",
            "nota.example/4",
            "http://[::1]:81/");

    @Test
    void aClearEmptiesAllAndChangesOnlyTheSettingsThatItNames() {
        filter = create("{'expectedInsertions': 1000, 'ttl': '1d', 'sortQuery': true}");
        client.answers(filter, "queue/add", numbered("a", 0, 10));

        JsonNode stats = clear("{\"expectedInsertions\": 2e3, \"ttl\": null}")
                .expect(200)
                .json();

        assertThat(List.of("/expectedInsertions", "/ttl", "/sortQuery", "/insertions", "/queue/waiting"))
                .map(field -> stats.at(field).toString())
                .containsExactly("2000", "null", "true", "0", "0");
        assertThat(client.answers(filter, "add", numbered("a", 0, 2))).isEqualTo("11");
    }

    @Test
    void aClearThatIsRefusedChangesNothing() {
        client.answers(filter, "queue/add", numbered("a", 0, 2));

        clear("{\"kind\": \"blacklist\"}").expect(400);
        clear("{\"size\": 1}").expect(400);
        clear("{\"expectedInsertions\": 100000000000}").expect(507);

        assertThat(client.answers(filter, "check", numbered("a", 0, 3))).isEqualTo("110");
        assertThat(client.stats(filter).at("/queue/waiting").asInt()).isEqualTo(2);
    }

    @Test
    void aFilterIsNeverMissingWhileItIsCleared() throws Exception {
        AtomicBoolean isDone = new AtomicBoolean();
        Threads.together(4, thread -> {
            try {
                for (int round = 0; !isDone.get() && (thread > 0 || round < 10); round++) {
                    switch (thread) {
                        case 0 -> clear("").expect(200);
                        case 1 -> client.answers(filter, "queue/add", numbered("a", round, round + 5));
                        case 2 ->
                            client.sendJson("POST", path("queue/take"), "").expect(200);
                        default ->
                            assertThat(client.get("/v1/filters")
                                            .expect(200)
                                            .json()
                                            .findValuesAsString("name"))
                                    .contains(filter);
                    }
                }
                return null;
            } finally {
                isDone.set(true);
            }
        });
    }

    @Test
    void aBlacklistIsClearedToo() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 100}");
        client.answers(filter, "add", List.of("a.example"));

        clear("").expect(200);

        assertThat(client.answers(filter, "check", List.of("a.example"))).isEqualTo("0");
    }

    @Test
    void aForgottenSiteIsNewAgainAndNoOtherIs() {
        client.answers(filter, "add", SITES);

        assertThat(client.answers(
                        filter, "remove?scope=host", List.of("A.example", "word", "a.".repeat(130) + "example")))
                .isEqualTo("1--");
        assertThat(client.answers(filter, "check", SITES)).isEqualTo("00111");
        assertThat(client.get(path("sample")).json().get("urls")).hasSize(3);
        assertThat(client.answers(filter, "add", SITES)).isEqualTo("11000");

        Client keyed = client.with("Idempotency-Key", "forget");
        assertThat(keyed.answers(
                        filter, "remove?scope=domain", List.of("https://a.example/x", "co.uk", "http://[::1]/")))
                .isEqualTo("1-1");
        assertThat(client.answers(filter, "add", SITES)).isEqualTo("11101");
        keyed.answers(filter, "remove?scope=domain", List.of("a.example"));

        byte[] backup = client.get(path("backup")).expect(200).bytes();
        client.send("POST", "/v1/filters/" + filter + "-copy/restore", backup).expect(201);
        assertThat(client.answers(filter + "-copy", "check", SITES)).isEqualTo("11111");
        client.sendLines(filter, "remove?scope=prefix", SITES).expect(400);
        client.sendLines(create("{'normalize': 'none', 'expectedInsertions': 10}"), "remove?scope=host", SITES)
                .expect(400);
    }

    @Test
    void aProfileShowsACalendarTrapAndASessionId() {
        filter = create("{'expectedInsertions': 100000, 'dropParams': ['utm_*']}");
        Random random = new Random(1);
        client.answers(
                filter,
                "add",
                IntStream.range(0, 3_000)
                        .mapToObj(n -> "https://trap.example/calendar/%d/%d?view=day".formatted(2000 + n / 12, n % 12))
                        .toList());
        client.answers(
                filter,
                "add",
                IntStream.range(0, 1_000)
                        .mapToObj(n -> "https://shop.example/caf%C3%A9/" + new UUID(random.nextLong(), n) + "?SID="
                                + random.nextLong())
                        .toList());

        JsonNode profile = client.get(path("profile")).expect(200).json();

        assertThat(profile.get("hosts").findValuesAsString("name")).containsExactly("trap.example", "shop.example");
        assertThat(profile.get("shapes").findValuesAsString("name"))
                .containsExactly("trap.example/calendar/{n}/{n}?view", "shop.example/caf%C3%A9/{id}?SID");
        double margin = profile.at("/hosts/0/margin").asDouble();
        assertThat(margin).isBetween(0.02, 0.03);
        assertThat(profile.at("/hosts/0/share").asDouble()).isCloseTo(0.75, within(3 * margin));
        assertThat(profile.at("/params/0/distinctValues").asInt()).isOne();
        assertThat(profile.at("/params/1/distinctValues").asInt()).isGreaterThan(150);
        assertThat(profile.at("/params/1/dropParams")).hasToString("[\"sid\",\"utm_*\"]");
    }

    private Client.Reply clear(String settings) {
        return client.sendJson("POST", path("clear"), settings);
    }
}
