package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.Calls.assertAllNo;
import static dev.urlsieve.cluster.Calls.assertAllYes;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClusterSmokeIT {
    @Test
    void threeMembersFormOnceAllArePresentAndServeAsOne() throws IOException {
        try (ClusterProcesses cluster = new ClusterProcesses("ClusterSmokeIT", List.of())) {
            Member first = cluster.member(0);
            first.start();
            cluster.member(1).start();
            EVENTUALLY.untilAsserted(
                    () -> assertThat(first.readiness().expect(503).text())
                            .contains(cluster.member(2).address()));
            first.client().checkOne("seen", "a.example").expect(503);
            cluster.start();

            List<String> urls = numbered("smoke", 0, 1_000);
            for (String filter : List.of("seen", "blacklist")) {
                assertAllYes(first.client(), filter, "add", urls);
                assertAllYes(cluster.member(1).client(), filter, "check", urls);
                assertAllNo(cluster.member(2).client(), filter, "add", urls);
            }
        }
    }
}
