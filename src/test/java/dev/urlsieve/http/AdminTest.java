package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItems;

import dev.urlsieve.filter.Resources;
import dev.urlsieve.testing.Threads;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class AdminTest extends ApiTest {
    @Autowired
    Resources resources;

    @Test
    void startsWithABlacklistAndASeenSet() {
        given().get("/v1/filters")
                .then()
                .body("filters.name", hasItems("blacklist", "seen"))
                .body("filters.find { it.name == 'blacklist' }.kind", equalTo("blacklist"))
                .body("filters.find { it.name == 'seen' }.expectedInsertions", equalTo(10_000_000));
    }

    @Test
    void createIsRepeatableAndDeleteIsFinal() {
        String name = "Crawl.2027:a_b-c";
        client.create(name, "{\"expectedInsertions\": 1e3, \"dropParams\": [\"gclid\", \"utm_*\"]}")
                .expect(201);
        client.create(name, "{\"expectedInsertions\": 1000, \"dropParams\": [\"UTM_*\", \"gclid\"]}")
                .expect(200);
        client.create(name, "{\"expectedInsertions\": 1001}").expect(409);
        assertThat(client.answers(name, "add", List.of("a.example/?utm_x=1", "a.example")))
                .isEqualTo("10");
        given().urlEncodingEnabled(false)
                .get("/v1/filters/" + name + "/stats")
                .then()
                .body("dropParams", contains("gclid", "utm_*"), "normalize", equalTo("standard"));

        client.delete(name).expect(204);
        client.delete(name).expect(404);
        client.checkOne(name, "a.example").expect(404);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'capacity': 5}                            | 400 | 'capacity'
            {'kind': 'allowlist'}                      | 400 | dedup, blacklist
            {'expectedInsertions': 0}                  | 400 | expectedInsertions
            {'expectedInsertions': 'many'}             | 400 | expectedInsertions
            {'expectedInsertions': 0.5}                | 400 | expectedInsertions
            {'expectedInsertions': 100.9}              | 400 | expectedInsertions
            {'sortQuery': 7}                           | 400 | sortQuery
            {'dropParams': ['a',]}                     | 400 | not valid JSON
            {'ttl': 3600}                              | 400 | ttl
            {'falsePositiveRate': 0.2}                 | 400 | falsePositiveRate
            {'falsePositiveRate': 'NaN'}               | 400 | falsePositiveRate
            {'sampleSize': 100001}                     | 400 | sampleSize
            {'dropParams': [null]}                     | 400 | dropParams
            {'dropParams': ['a*b']}                    | 400 | dropParams
            {'normalize': 'none', 'sortQuery': true}   | 400 | sortQuery
            {'kind': 'blacklist', 'sortQuery': true}   | 400 | dedup filters only
            {'kind': 'dedup', 'kind': 'dedup'}         | 400 | kind
            null                                       | 400 | object
            {'expectedInsertions': 1000000000000}      | 507 | -Xmx
            """)
    void badSettingsCreateNothing(String settings, int status, String detail) {
        assertThat(client.create("bad", settings.replace('\'', '"'))
                        .expect(status)
                        .detail())
                .contains(detail);
        client.get("/v1/filters/bad/stats").expect(404);
    }

    @Test
    void sizingAndStatsFollowTheFormulas() {
        JsonNode sizing = client.get("/v1/sizing?expectedInsertions=1000000&falsePositiveRate=0.001")
                .json();
        assertThat(sizing.get("bits").asLong()).isEqualTo(14_377_588);
        assertThat(sizing.get("hashFunctions").asInt()).isEqualTo(10);
        assertThat(sizing.get("theoreticalFalsePositiveRate").asDouble())
                .isCloseTo(0.00100002, withinPercentage(0.001));

        filter = create("{'expectedInsertions': 1000000, 'falsePositiveRate': 0.001}");
        client.answers(filter, "add", numbered("stats", 0, 5000));
        JsonNode stats = client.stats(filter);
        double fill = 1 - Math.exp(-5000.0 * 10 / 14_377_588);
        assertThat(stats.get("insertions").asLong()).isEqualTo(5000);
        assertThat(stats.get("memoryBytes")).isEqualTo(sizing.get("memoryBytes"));
        assertThat(stats.get("fillRatio").asDouble()).isCloseTo(fill, withinPercentage(1));
        assertThat(stats.get("theoreticalFalsePositiveRate").asDouble())
                .isCloseTo(Math.pow(fill, 10), withinPercentage(0.001));
        assertThat(stats.at("/layers/0/bits").asLong()).isEqualTo(14_377_588);
    }

    @Test
    @Tag(IN_PROCESS)
    void deletingUnderTrafficLeaksNoMemory() throws Exception {
        client.delete(filter);
        long usedBefore = resources.filterMemory().usedBytes();

        createAndDeleteUnderTraffic();

        assertThat(resources.filterMemory().usedBytes()).isEqualTo(usedBefore);
    }

    @Test
    void deletingUnderTrafficFailsNoCall() throws Exception {
        client.delete(filter);

        List<Set<Integer>> statuses = createAndDeleteUnderTraffic();

        assertThat(statuses.get(0)).containsOnly(200, 201, 204);
        assertThat(statuses.subList(1, 4)).allSatisfy(seen -> assertThat(seen).isSubsetOf(200, 404));
    }

    /** The statuses that each thread got. The first creates and deletes, and the rest add. */
    private List<Set<Integer>> createAndDeleteUnderTraffic() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        return Threads.together(4, thread -> {
            Set<Integer> seen = new HashSet<>();
            for (int round = 0; thread == 0 ? round < 40 : !done.get(); round++) {
                if (thread == 0) {
                    seen.add(client.create(filter, "{\"expectedInsertions\": 100}")
                            .status());
                    seen.add(client.get("/actuator/prometheus").status());
                    seen.add(client.delete(filter).status());
                } else {
                    seen.add(client.sendLines(filter, "add", numbered("t" + thread, 0, 300))
                            .status());
                    seen.add(client.get("/v1/filters").status());
                }
            }
            done.set(true);
            return seen;
        });
    }
}
