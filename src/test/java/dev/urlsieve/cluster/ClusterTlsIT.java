package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.removeMember;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Certificates;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.SharedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(SharedCluster.TAG)
class ClusterTlsIT {
    private final ClusterProcesses cluster = SharedCluster.get();

    @Test
    void onlyAMemberWithTheClustersCertificateJoins() throws IOException {
        // The first trusts the cluster, so it is the cluster that must refuse.
        List<Member> strangers = List.of(
                cluster.startOutsider(Certificates.create("stranger").options(SharedCluster.certificates())),
                cluster.startOutsider(List.of()));
        try {
            for (Member stranger : strangers) {
                EVENTUALLY.until(
                        () -> !stranger.isAlive() || stranger.readiness().status() == 503);
            }

            // It starts after them, so they have had the time that a join takes.
            Member certified = cluster.join();

            assertThat(cluster.member(0).view().get("members")).hasSize(4);
            assertThat(strangers).noneMatch(Member::isReady);
            assertThat(strangers)
                    .allSatisfy(stranger -> assertThat(stranger.process().log())
                            .contains(cluster.member(0).address()));

            removeMember(cluster.member(1), certified.id()).expect(204);
            assertThat(certified.process().awaitExit()).isZero();
            cluster.awaitGone(certified);
        } finally {
            strangers.forEach(Member::kill);
        }
    }

    @Test
    void anAddressBeyondLoopbackIsRefusedWithoutABundle(@TempDir Path folder) throws IOException {
        try (ServiceProcess service = new ServiceProcess(
                folder,
                Map.of(),
                "--urlsieve.cluster.address=192.0.2.1:20000",
                "--urlsieve.cluster.members=" + cluster.member(0).address())) {
            assertThat(service.awaitExit()).isNotZero();
            assertThat(service.log()).contains("urlsieve.cluster.ssl-bundle");
        }
    }
}
