package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.answers;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.putSource;
import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.SharedCluster;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A backup goes from a single node into a cluster, is written to there, and comes back. */
@Tag(SharedCluster.TAG)
class ClusterBackupIT {
    /** A blacklist builds its bits afresh from its rules, so these may differ after a restore. */
    private static final List<String> FIGURES_OF_BITS =
            List.of("layers", "fillRatio", "memoryBytes", "theoreticalFalsePositiveRate", "estimatedFalsePositiveRate");

    private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+(E-?\\d+)?");

    private static ServiceProcess service;

    private final Client cluster = SharedCluster.get().client();
    private final Client single = service.client();

    @BeforeAll
    static void startSingleNode(@TempDir Path folder) throws IOException {
        service = ServiceProcess.start(folder, "-Xmx384m");
    }

    @AfterAll
    static void stopSingleNode() {
        service.close();
    }

    @Test
    void aSingleNodeIsNoCluster() {
        single.get("/v1/cluster").expect(404);
    }

    @Test
    void aGrownFilterWithRemovals() {
        fill("grown", "{\"expectedInsertions\": 320000, \"falsePositiveRate\": 0.01}", 400_000);
        assertThat(single.stats("grown").get("layers").size()).isGreaterThan(1);

        assertRoundTrip("grown");
    }

    @Test
    void aFilterWithATtl() {
        fill("timed", "{\"expectedInsertions\": 1000000, \"ttl\": \"7d\"}", 10_000);

        assertRoundTrip("timed");
    }

    @Test
    void aBlacklist() {
        fill("listed", "{\"kind\": \"blacklist\", \"expectedInsertions\": 1000}", 400);
        putSource(single, "listed", "feed", numbered("listed", 300, 600));
        assertAllYes(single, "listed", "add?action=allow&reason=appeal&ttl=1d", numbered("listed", 590, 600));
        JsonNode rules = rules(single, "listed");

        copy(single, "listed", cluster, "listed-rules");
        copy(cluster, "listed-rules", single, "listed-rules");

        assertThat(List.of(rules(cluster, "listed-rules"), rules(single, "listed-rules")))
                .allSatisfy(copied -> assertThat(copied).containsExactlyInAnyOrderElementsOf(rules));
        assertRoundTrip("listed");
    }

    private void fill(String filter, String settings, int count) {
        single.create(filter, settings).expect(201);
        answers(single, filter, "add", numbered(filter, 0, count));
        assertAllYes(single, filter, "remove", numbered(filter, 0, 100));
    }

    private void assertRoundTrip(String filter) {
        copy(single, filter, cluster, filter);
        assertSame(filter, cluster, filter);

        List<String> more = numbered(filter, 50, 150);
        assertThat(cluster.answers(filter, "add", more)).isEqualTo(single.answers(filter, "add", more));

        copy(cluster, filter, single, filter + "-back");
        assertSame(filter, single, filter + "-back");
    }

    private void assertSame(String filter, Client holder, String copy) {
        // These reach past what was added, so the false positives must agree too.
        List<String> urls = Stream.concat(
                        numbered(filter, 0, 20_000).stream(), numbered(filter, 390_000, 410_000).stream())
                .toList();
        assertThat(answers(holder, copy, "check", urls).getBytes(UTF_8))
                .isEqualTo(answers(single, filter, "check", urls).getBytes(UTF_8));
        assertThat(stats(holder, copy)).isEqualTo(stats(single, filter));
        assertThat(sample(holder, copy)).isNotEmpty().containsExactlyInAnyOrderElementsOf(sample(single, filter));
    }

    private static void copy(Client from, String filter, Client to, String name) {
        byte[] backup =
                from.get("/v1/filters/" + filter + "/backup").expect(200).bytes();
        to.send("POST", "/v1/filters/" + name + "/restore", backup).expect(201);
    }

    private static String stats(Client client, String filter) {
        ObjectNode stats = (ObjectNode) client.stats(filter);
        stats.remove("name");
        String json =
                (stats.get("kind").asString().equals("blacklist") ? stats.remove(FIGURES_OF_BITS) : stats).toString();
        // A cluster works its rates out shard by shard, so their last bit can be rounded the other way.
        return FRACTION.matcher(json)
                .replaceAll(number -> new BigDecimal(number.group(), new MathContext(10)).toString());
    }

    private static JsonNode sample(Client client, String filter) {
        return client.get("/v1/filters/" + filter + "/sample?count=1000")
                .expect(200)
                .json()
                .get("urls");
    }

    private static JsonNode rules(Client client, String filter) {
        return client.get("/v1/filters/" + filter + "/rules?limit=1000")
                .expect(200)
                .json()
                .get("rules");
    }
}
