package dev.urlsieve.cluster;

import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.net.HostAndPort;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Host;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.Network;
import dev.urlsieve.testing.Supervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Real faults in the network between members. */
class ClusterNetworkIT extends ClusterStory {
    private Network network;

    @BeforeAll
    void startAndFill() throws IOException {
        network = new Network();
        cluster = network.newCluster(getClass().getSimpleName(), List.of());
        cluster.start();
        ledger = new Ledger(cluster.client());
    }

    @AfterAll
    void removeNetwork() throws IOException {
        network.close();
    }

    @Test
    @Order(1)
    void aHealthyStartLogsNoError() {
        assertThat(cluster.members())
                .allSatisfy(member -> assertThat(member.process().log()).doesNotContain("ERROR"));
    }

    @Test
    @Order(2)
    void aMemberWhoseDataPortIsClosedIsDroppedAndKeptOutUntilItOpens() throws Exception {
        Member sick = cluster.member(0);

        during(() -> {
            closeDataPort(sick);
            noteFault();
            awaitNotReady(sick, sick.dataPort());
            assertAddsResumeWithout(sick);

            awaitNotReady(sick, "The others can't reach its data port, " + sick.dataPort());
            assertAddsResumeWithout(sick);
        });
    }

    @Test
    @Order(3)
    void aNewcomerWhoseDataPortIsClosedIsNotEnrolled() throws Exception {
        Member newcomer = cluster.newOutsider();
        closeDataPort(newcomer);

        during(() -> {
            newcomer.start();
            awaitNotReady(newcomer, "The others can't reach its data port, " + newcomer.dataPort());
            assertAddsResumeWithout(newcomer);
            newcomer.kill();
            assertThat(cluster.member(0).view().get("members")).hasSize(3);
        });
    }

    @Test
    @Order(4)
    void aFullPartition() throws Exception {
        Member cutOff = cluster.member(1);

        during(() -> {
            cutOff(cutOff);
            assertAddsResumeWithout(cutOff);
            assertRefusesChecks(cutOff);
        });
    }

    @Test
    @Order(5)
    void aOneSidedPartition() throws Exception {
        Member deaf = cluster.member(2);

        during(() -> {
            network.deafen(deaf.host(), hostsBut(deaf));
            assertAddsResumeWithout(deaf);
            assertThat(deaf.isReady()).isFalse();
        });
    }

    @Test
    @Order(6)
    void aPartitionOfOneLink() throws Exception {
        Member one = cluster.member(0);
        Member other = cluster.member(1);
        Member between = cluster.member(2);

        during(() -> {
            network.deafen(one.host(), List.of(other.host()));
            network.deafen(other.host(), List.of(one.host()));
            assertAddsResumeAt(between);
            Member dropped = between.addressesSeen(false).contains(one.address()) ? one : other;

            // Its supervisor starts it again, and it must not stop the others a second time.
            EVENTUALLY.until(() -> dropped.readiness().text().contains("This member is looking for")
                    || dropped.readiness().text().contains("can't join yet"));
            await().during(Duration.ofSeconds(20))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> !dropped.isReady()
                            && between.isReady()
                            && between.addressesSeen(true).size() == 2);
            assertAddsResumeWithout(dropped);
        });
    }

    @Test
    @Order(7)
    void aMemberThatCannotKnowItWasDroppedGivesNoStaleAnswer() throws Exception {
        Member paused = cluster.member(2);

        during(() -> {
            paused.signal("STOP");
            cutOff(paused);
            assertAddsResumeWithout(paused);

            // For some seconds Ignite still lists the others, so only the lease stands in the way.
            paused.signal("CONT");
            assertRefusesChecks(paused);
        });
    }

    @Test
    @Order(8)
    void aRollingRestart() throws Exception {
        Traffic.during(cluster, ledger, () -> {
            for (Member member : cluster.members()) {
                member.signal("TERM");
                member.process().awaitExit();
                assertAddsResumeWithout(member);
                cluster.start();
            }
        });
    }

    /** Under traffic and a supervisor. The network is then healed, and the cluster must settle by itself. */
    private void during(Traffic.Event fault) throws Exception {
        Traffic.during(cluster, ledger, () -> {
            try (Supervisor supervisor = new Supervisor(cluster.members())) {
                try {
                    fault.happen();
                } finally {
                    network.heal();
                }
                cluster.awaitSettledThroughRestarts();
            }
        });
    }

    private void closeDataPort(Member member) throws IOException {
        int port = HostAndPort.fromString(member.dataPort()).getPort();
        network.filterInput(member.host(), "tcp dport " + port + " drop");
        // Ignite sends both ways on a connection, whichever end opened it.
        for (Member other : cluster.members()) {
            if (member.isAlive() && other != member) {
                network.filterInput(
                        member.host(),
                        "tcp sport " + HostAndPort.fromString(other.dataPort()).getPort() + " drop");
            }
        }
    }

    private void cutOff(Member member) throws IOException {
        network.deafen(member.host(), hostsBut(member));
        for (Host other : hostsBut(member)) {
            network.deafen(other, List.of(member.host()));
        }
    }

    private List<Host> hostsBut(Member member) {
        return cluster.members().stream()
                .filter(other -> other != member)
                .map(Member::host)
                .toList();
    }

    /** Of a URL that was added since it was cut off. */
    private void assertRefusesChecks(Member cutOff) {
        for (String filter : List.of(Ledger.RULES, Ledger.CRAWL)) {
            Client.Reply reply =
                    EVENTUALLY.until(() -> cutOff.client().checkOne(filter, ledger.newestUrl()), any -> true);
            assertThat(reply.status()).as(reply.text()).isEqualTo(503);
        }
        assertThat(cutOff.isReady()).isFalse();
    }
}
