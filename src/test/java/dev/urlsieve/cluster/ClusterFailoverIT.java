package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.yeses;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.QueueWorkers;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Members that die or stall, and come back. */
class ClusterFailoverIT extends ClusterStory {
    @BeforeAll
    void startAndFill() throws IOException {
        startCluster();
        ledger = new Ledger(cluster.client());
        ledger.writeEnoughToCompact(cluster.client());
    }

    @Test
    @Order(1)
    void twoServeOnWhenTheThirdIsKilledUnderLoad() throws Exception {
        Member survivor = cluster.member(1);
        List<String> urls = numbered("recovery", 0, 1_000);
        Client keyed = survivor.client().with("Idempotency-Key", "recovery");

        Traffic.during(cluster, ledger, () -> {
            long start = System.nanoTime();
            cluster.member(0).kill();
            Client.Reply reply =
                    EVENTUALLY.until(() -> keyed.sendLines(Ledger.CRAWL, "add", urls), it -> it.status() != 503);
            System.out.printf("An add was answered %.1f s after the kill%n", (System.nanoTime() - start) / 1e9);
            assertThat(yeses(reply.expect(200).text())).isEqualTo(urls.size());
        });
        ledger.crawled(urls);
        ledger.write(survivor.client());

        awaitSeenDown(survivor, cluster.member(0));
        survivor.readiness().expect(200);
        assertThat(survivor.metric("urlsieve_cluster_members{state=\"up\"}")).isEqualTo(2);
        assertThat(survivor.metric("urlsieve_cluster_members{state=\"down\"}")).isEqualTo(1);
    }

    @Test
    @Order(2)
    void aMinorityRefusesUntilAllAreBackAndAnAddThatGaveUpCanBeResent() throws IOException {
        Member last = cluster.member(2);
        List<String> urls = numbered("resent", 0, 1_000);

        // A stall, unlike a kill, takes a while to notice, so the add has begun by then.
        cluster.member(1).signal("STOP");
        JsonNode problem =
                last.client().sendLines(Ledger.CRAWL, "add", urls).expect(503).json();
        cluster.member(1).kill();
        assertWaitsFor(last, cluster.member(0));
        assertWaitsFor(last, cluster.member(1));
        cluster.start();

        // Partitions that are still lost after a start are compared in a way that can keep a stale copy.
        assertThat(cluster.member(1).process().log()).doesNotContain("Detected lost partitions");
        assertThat(problem.propertyNames()).contains("idempotencyKey");
        assertAllYes(
                cluster.client()
                        .with("Idempotency-Key", problem.get("idempotencyKey").asString()),
                Ledger.CRAWL,
                "add",
                urls);
        ledger.crawled(urls);
    }

    @Test
    @Order(4)
    void aCrawlEndsWholeThroughKillsOfMembersAndOfWorkers() throws Exception {
        QueueWorkers.crawl(cluster.client(), 2, round -> {
            cluster.member(round).kill();
            awaitSeenDown(cluster.member(2), cluster.member(round));
            cluster.start();
        });
    }

    @Test
    @Order(3)
    void allAreKilledUnderLoadAndKeepTheirIdsAndIdempotencyKeys() throws Exception {
        List<String> ids = cluster.members().stream().map(Member::id).toList();
        List<String> urls = numbered("keyed", 0, 1_000);
        Client keyed = cluster.client().with("Idempotency-Key", "before-the-kill");
        assertAllYes(keyed, Ledger.CRAWL, "add", urls);
        ledger.crawled(urls);
        ledger.write(cluster.client());

        Traffic.during(cluster, ledger, () -> {
            cluster.killAll();
            cluster.start();
        });

        assertThat(cluster.members().stream().map(Member::id)).containsExactlyElementsOf(ids);
        assertAllYes(keyed, Ledger.CRAWL, "add", urls);
        keyed.sendLines(Ledger.CRAWL, "add", numbered("never", 0, 1_000)).expect(422);
        assertAllNo(cluster.client(), Ledger.CRAWL, "add", urls);
    }
}
