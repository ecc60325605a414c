package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.removeMember;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.membership.Addresses;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Host;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.Supervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** Five members, of which those that have missed changes start first. */
class ClusterStartOrderIT extends ClusterStory {
    @BeforeAll
    void startFive() throws IOException {
        cluster = new ClusterProcesses(getClass().getSimpleName(), List.of(), 5, () -> Host.LOOPBACK, null);
        cluster.start();
        ledger = new Ledger(cluster.client());
    }

    @Test
    @Order(1)
    void aRetiredMemberThatStartsFirstGivesWayThenExitsAndSaysWhy() throws Exception {
        Member retired = cluster.member(4);
        String id = retired.id();
        cluster.client().delete("seen").expect(204);
        retired.kill();
        awaitSeenDown(cluster.member(0), retired);
        removeMember(cluster.member(0), id).expect(204);
        List<Member> all = cluster.members();
        cluster.awaitGone(retired);
        ledger.write(cluster.client());

        Traffic.during(cluster, ledger, () -> {
            cluster.killAll();
            retired.start();
            awaitNotReady(retired, "Waiting for the members at");
            try (Supervisor supervisor = new Supervisor(all)) {
                cluster.awaitSettledThroughRestarts();
                assertThat(retired.process().awaitExit()).isZero();
            }
        });

        assertThat(retired.process().log()).contains("was taken out of its cluster");
        assertThat(all).allSatisfy(member -> assertThat(member.process().log()).doesNotContain("cleaning"));
        cluster.client().get("/v1/filters/seen/stats").expect(404);
    }

    @Test
    @Order(2)
    void aWipedMemberThatStartsFirstJoinsAndBringsNoStockFilterBack() throws Exception {
        Member wiped = cluster.member(3);
        String oldId = wiped.id();
        cluster.killAll();
        FileSystemUtils.deleteRecursively(wiped.dataFolder());
        wiped.start();
        awaitNotReady(wiped, "Waiting for the members at");

        for (Member member : cluster.members().subList(0, 3)) {
            member.start();
        }
        EVENTUALLY.untilAsserted(() -> {
            assertThat(wiped.client().get("/v1/cluster").status()).isEqualTo(200);
            assertThat(wiped.addressesSeen(true)).hasSize(4);
        });
        // It is refused while the last to join is still starting.
        EVENTUALLY
                .until(() -> removeMember(wiped, oldId + "?acceptDataLoss=true"), reply -> reply.status() != 503)
                .expect(204);

        cluster.awaitSettled();
        wiped.client().get("/v1/filters/seen/stats").expect(404);
    }

    @Test
    @Order(3)
    void aStaleCopyDoesNotWinWhenTheCurrentOneGoesAsItReturns() throws Exception {
        Member stale = cluster.member(0);
        Member current = cluster.member(1);
        stale.kill();
        assertAddsResumeWithout(stale);

        // Frozen, it is found dead by the very message that announces the other's return.
        stale.start();
        EVENTUALLY
                .pollInterval(Duration.ofMillis(5))
                .until(() -> Addresses.isListening(HostAndPort.fromString(stale.address())));
        current.signal("STOP");

        for (Member member : List.of(stale, cluster.member(2))) {
            awaitNotReady(member, "Waiting for the members at " + current.address());
        }
        current.kill();
        assertWaitsFor(stale, current);
        cluster.start();
    }
}
