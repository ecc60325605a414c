package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.Network;
import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The folders of three members that the first release wrote, and was killed on. Never write them anew. */
@Tag(ServiceProcess.E2E)
class ClusterUpgradeIT {
    @Test
    void aClusterOfFormatOneOpensWholeAndOutlivesAMember() throws Exception {
        // The folders name their old loopback ports, which here lead nowhere.
        try (Network network = new Network();
                ClusterProcesses cluster = network.newCluster(getClass().getSimpleName(), List.of())) {
            Path folder = Files.createDirectories(
                    cluster.member(0).dataFolder().getParent().getParent());
            Programs.run(
                    "tar", "-xf", TestFiles.resource("format-1/cluster.tar.xz").toString(), "-C", folder.toString());

            cluster.start();
            cluster.members().forEach(ClusterUpgradeIT::assertWhole);

            Ledger ledger = new Ledger(cluster.client());
            Traffic.during(cluster, ledger, cluster.member(0)::kill);
            cluster.living().forEach(ClusterUpgradeIT::assertWhole);
            cluster.living().forEach(ledger::verify);
        }
    }

    private static void assertWhole(Member member) {
        Client client = member.client();
        assertAllNo(client, "seen", "check", numbered("a", 0, 10));
        assertAllYes(client, "seen", "check", numbered("a", 10, 1_000));
        assertAllYes(client, "grown", "check", numbered("a", 0, 30_100));
        assertThat(client.stats("grown").get("insertions").asInt()).isEqualTo(30_100);
        assertAllYes(client, "blacklist", "check", numbered("feed", 0, 100));
        assertThat(client.answers(
                        "blacklist",
                        "check",
                        List.of("https://manual.example/page?a=1&b=2", "bad.example", "gone.example")))
                .isEqualTo("110");
    }
}
