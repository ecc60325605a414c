package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.RawRedis;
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

            try (RawRedis one = new RawRedis(first.process().redisPort());
                    RawRedis other = new RawRedis(cluster.member(2).process().redisPort())) {
                one.expect("BF.RESERVE few 0.0001 2 NONSCALING", "+OK");
                one.expect("BF.MADD few a b", "*2 :1 :1");
                other.expect("BF.MADD few b c", "*2 :0 -ERR non scaling filter is full");
                other.expect("BF.EXISTS blacklist " + urls.get(0), ":1");
                other.expect("DEL few", ":1");
                one.expect("EXISTS few", ":0");
            }
        }
    }
}
