package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.answers;
import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.yeses;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.SharedCluster;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Growth, removal and ttl, on filters of several shards. */
@Tag(SharedCluster.TAG)
class ClusterShardsIT {
    private final Client client = SharedCluster.get().client();

    @Test
    void aFilterGrowsPastItsSizeWithinItsRateAndStillRemoves() {
        client.create("growing", "{\"expectedInsertions\": 500000, \"falsePositiveRate\": 1e-4}")
                .expect(201);
        List<String> urls = numbered("growing", 0, 700_000);

        long added = yeses(answers(client, "growing", "add", urls));

        assertThat(urls.size() - added).as("new URLs called seen").isLessThan((long) (urls.size() * 1.25e-4));
        assertThat(client.stats("growing").get("insertions").asLong()).isEqualTo(added);
        assertThat(client.stats("growing").get("layers").size()).isGreaterThan(1);
        assertAllYes(client, "growing", "check", urls);

        List<String> removed = urls.subList(0, 1_000);
        assertAllYes(client, "growing", "remove", removed);
        assertAllNo(client, "growing", "check", removed);
        assertAllYes(client, "growing", "add", removed);
        assertAllNo(client, "growing", "add", removed);
        client.delete("growing").expect(204);
    }

    @Test
    void aUrlIsNewAgainOnceItsTtlHasPassed() {
        client.create("expiring", "{\"expectedInsertions\": 4000000, \"ttl\": \"4s\"}")
                .expect(201);
        List<String> urls = numbered("expiring", 0, 300);
        long start = System.currentTimeMillis();
        assertAllYes(client, "expiring", "add", urls);

        EVENTUALLY.until(() -> client.answers("expiring", "check", urls).contains("0"));
        assertThat(System.currentTimeMillis() - start)
                .as("milliseconds until one was forgotten")
                .isGreaterThanOrEqualTo(4_000);
        EVENTUALLY.untilAsserted(() -> assertAllNo(client, "expiring", "check", urls));

        assertAllYes(client, "expiring", "add", urls);
        client.delete("expiring").expect(204);
    }
}
