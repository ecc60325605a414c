package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.removeMember;
import static dev.urlsieve.cluster.BulkCalls.yeses;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** With {@code backups: 0}, each shard is on one member only. */
@Tag(ServiceProcess.E2E)
class ClusterNoBackupsIT {
    private static final int WIDE_FILTERS = 10;
    private static final List<String> URLS = numbered("single", 0, 100);

    @Test
    void aDeadMembersShardsAreRefusedUntilItReturnsOrTheirLossIsAccepted() throws Exception {
        try (ClusterProcesses cluster =
                new ClusterProcesses(getClass().getSimpleName(), List.of("--urlsieve.cluster.backups=0"))) {
            cluster.start();
            Ledger ledger = new Ledger(cluster.client());
            assertAllYes(cluster.client(), "seen", "add", URLS);
            Member lost = cluster.member(2);
            String lostId = lost.id();

            Traffic.during(cluster, ledger, () -> {
                lost.kill();
                ClusterStory.awaitSeenDown(cluster.member(0), lost);
                Client client = cluster.member(0).client();
                assertThat(URLS)
                        .extracting(url -> client.checkOne("seen", url))
                        .allMatch(reply -> reply.status() == 503
                                || reply.json().get("present").asBoolean())
                        .extracting(Client.Reply::status)
                        .containsOnly(200, 503);
                assertAllYes(client, "blacklist", "add", URLS);
                cluster.member(0).readiness().expect(200);
                cluster.start();
            });
            cluster.members().forEach(ledger::verify);
            assertAllYes(lost.client(), "blacklist", "check", URLS);

            giveUpAndKillAllHalfWay(cluster, lost, lostId);

            String answers = EVENTUALLY
                    .until(() -> cluster.client().sendLines("seen", "check", URLS), reply -> reply.status() == 200)
                    .text();
            assertThat(yeses(answers)).isBetween(40L, 90L);
            for (int filter = 0; filter < WIDE_FILTERS; filter++) {
                String name = "wide" + filter;
                EVENTUALLY.until(
                        () -> cluster.client().sendLines(name, "check", URLS).status() == 200);
            }
        }
    }

    /** After the member has been taken out, and before its shards have all been begun again. */
    private static void giveUpAndKillAllHalfWay(ClusterProcesses cluster, Member lost, String id) throws IOException {
        for (int filter = 0; filter < WIDE_FILTERS; filter++) {
            cluster.client()
                    .create("wide" + filter, "{\"expectedInsertions\": 4000000}")
                    .expect(201);
        }
        lost.kill();
        ClusterStory.awaitSeenDown(cluster.member(0), lost);
        removeMember(cluster.member(0), id + "?acceptDataLoss=true").expect(204);
        cluster.killAll();

        cluster.member(0).start();
        cluster.member(1).start();
        cluster.awaitGone(lost);
    }
}
