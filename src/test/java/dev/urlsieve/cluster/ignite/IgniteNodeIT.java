package dev.urlsieve.cluster.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.RingAffinity;
import dev.urlsieve.cluster.log.HeadStart;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.log.LogStore;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.ring.HashRing;
import dev.urlsieve.testing.FreePorts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.ignite.Ignition;
import org.apache.ignite.internal.IgniteEx;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What we assume of Ignite, on a real node in this process. */
class IgniteNodeIT {
    private static final long LOG = 5 * HashRing.PARTITIONS + 7;

    @TempDir
    Path root;

    private MemberFolder folder;
    private IgniteNode node;

    @BeforeEach
    void start() throws IOException {
        HostAndPort address = HostAndPort.fromParts("127.0.0.1", FreePorts.take(2));
        folder = new MemberFolder(root);
        node = new IgniteNode(
                new ClusterSettings(address, List.of(address), 1, null, 128L << 20, Fsync.ALWAYS, List.of()),
                folder,
                RingAffinity::new,
                other -> {});
        node.topology().setActive(true);
    }

    @AfterEach
    void stop() {
        node.stop();
    }

    @Test
    void aHeadStartOutcountsTheLargestTransactionOnceForEachRoster() {
        LogStore store = node.partitioned();
        HeadStart headStart = new HeadStart(store);
        Logs logs = new Logs(store, written -> {});
        logs.createUnlessThere(LOG);
        long before = updatesOfPartition();

        headStart.give(List.of(LOG), 1, 0);
        assertThat(updatesOfPartition()).isEqualTo(before);

        headStart.give(List.of(LOG, LOG + HashRing.PARTITIONS), 2, 1);
        headStart.give(List.of(LOG), 2, 1);
        assertThat(updatesOfPartition()).isEqualTo(before + 256);
        assertThat(Ignition.ignite(folder.memberId).cache(IgniteSetup.SHARDS).size())
                .isOne();
    }

    @Test
    void onlyAStoppedNodeOrCacheMakesAnIllegalStateWorthAnotherTry() {
        LogStore store = node.partitioned();

        assertThatIllegalStateException().isThrownBy(() -> store.inTransaction(IgniteNodeIT::fault));

        node.stop();
        assertThatExceptionOfType(RetryableClusterException.class).isThrownBy(() -> store.get(LogKeys.CATALOG));
    }

    private static boolean fault() {
        throw new IllegalStateException("a fault in our own code");
    }

    private long updatesOfPartition() {
        return ((IgniteEx) Ignition.ignite(folder.memberId))
                .cachex(IgniteSetup.SHARDS)
                .context()
                .topology()
                .localPartition(7)
                .updateCounter();
    }
}
