package dev.urlsieve.cluster.ignite;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.membership.Addresses;
import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.filter.Fsync;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.MBeanServerFactory;
import javax.net.ssl.SSLContext;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.Ignition;
import org.apache.ignite.cache.CacheAtomicityMode;
import org.apache.ignite.cache.CacheMode;
import org.apache.ignite.cache.CacheWriteSynchronizationMode;
import org.apache.ignite.cache.PartitionLossPolicy;
import org.apache.ignite.cluster.BaselineNode;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.DiskPageCompression;
import org.apache.ignite.configuration.ExecutorConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.configuration.TransactionConfiguration;
import org.apache.ignite.configuration.WALMode;
import org.apache.ignite.logger.slf4j.Slf4jLogger;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.apache.ignite.spi.metric.noop.NoopMetricExporterSpi;

/** Starts Ignite with two ports, and nothing that calls out or takes other clients. */
public final class IgniteSetup {
    public static final String SHARDS = "shards";
    public static final String COMMON = "common";

    private static final long FAILURE_DETECTION_MILLIS = 5_000;
    private static final long TRANSACTION_MILLIS = 15_000;
    private static final int PAGE_BYTES = 16 << 10;

    /** A transaction must fit in one. */
    private static final int WAL_SEGMENT_BYTES = 32 << 20;

    private static final int WAL_SEGMENTS = 4;
    private static final long WAL_ARCHIVE_BYTES = 512L << 20;

    private static final String ADDRESS = "urlsieve.address";
    private static final String FEEDS = "urlsieve.feeds";

    private IgniteSetup() {}

    static String idOf(BaselineNode member) {
        return member.consistentId().toString();
    }

    static HostAndPort addressOf(BaselineNode member) {
        return HostAndPort.fromString(member.attribute(ADDRESS));
    }

    static Node describe(ClusterNode member) {
        List<String> feeds = Splitter.on(' ').splitToList(member.<String>attribute(FEEDS));
        return new Node(idOf(member), addressOf(member), member.id(), member.isLocal(), feeds);
    }

    static Ignite start(
            ClusterSettings settings,
            MemberFolder folder,
            Supplier<RingPlacement> placement,
            Consumer<HostAndPort> giveWay) {
        Stream.of("UPDATE_NOTIFIER", "QUIET", "TO_STRING_INCLUDE_SENSITIVE", "DUMP_THREADS_ON_FAILURE")
                .forEach(off -> System.setProperty("IGNITE_" + off, "false"));
        Stream.of("NO_SHUTDOWN_HOOK", "NO_ASCII", "PERFORMANCE_SUGGESTIONS_DISABLED")
                .forEach(on -> System.setProperty("IGNITE_" + on, "true"));
        // A returning member gets whole partitions. Replaying the WAL on it would keep what only it had stored.
        System.setProperty("IGNITE_PDS_WAL_REBALANCE_THRESHOLD", String.valueOf(Integer.MAX_VALUE));
        IgniteConfiguration config = new IgniteConfiguration()
                .setIgniteInstanceName(folder.memberId)
                .setConsistentId(folder.memberId)
                .setWorkDirectory(folder.igniteFolder.toString())
                .setClassLoader(IgniteSetup.class.getClassLoader())
                .setGridLogger(new Slf4jLogger())
                // One that nothing can reach. With its MBeans turned off, Ignite logs an error for each.
                .setMBeanServer(MBeanServerFactory.newMBeanServer())
                .setMetricsLogFrequency(0)
                .setMetricExporterSpi(new NoopMetricExporterSpi())
                .setUserAttributes(
                        Map.of(ADDRESS, settings.address().toString(), FEEDS, String.join(" ", settings.feeds())))
                // By default every variable, API keys too, goes to all members and their disks.
                .setIncludeProperties()
                .setConnectorConfiguration(null)
                .setClientConnectorConfiguration(null)
                .setLocalHost(settings.address().getHost())
                .setDiscoverySpi(discovery(settings, folder, giveWay))
                .setCommunicationSpi(communication(settings))
                .setFailureDetectionTimeout(FAILURE_DETECTION_MILLIS)
                .setSystemWorkerBlockedTimeout(12 * FAILURE_DETECTION_MILLIS)
                .setExecutorConfiguration(Stream.of(Call.Lane.values())
                        .map(lane -> new ExecutorConfiguration(lane.name()).setSize(lane.threads))
                        .toArray(ExecutorConfiguration[]::new))
                .setTransactionConfiguration(new TransactionConfiguration().setDefaultTxTimeout(TRANSACTION_MILLIS))
                .setDataStorageConfiguration(storage(settings))
                .setCacheConfiguration(
                        cache(SHARDS, CacheMode.PARTITIONED, placement.get()).setBackups(settings.backups()),
                        cache(COMMON, CacheMode.REPLICATED, placement.get()));
        SSLContext tls = settings.tls();
        if (tls != null) {
            config.setSslContextFactory(() -> tls);
        }
        try {
            return Ignition.start(config);
        } catch (IgniteException e) {
            throw Admission.explained(e);
        }
    }

    private static TcpDiscoverySpi discovery(
            ClusterSettings settings, MemberFolder folder, Consumer<HostAndPort> giveWay) {
        Supplier<Stream<HostAndPort>> known =
                () -> Stream.concat(settings.members().stream(), folder.knownAddresses().stream())
                        .distinct();
        Supplier<Set<HostAndPort>> unreachable = () -> known.get()
                .filter(member -> Addresses.isOutOfReach(Addresses.dataPortOf(member)))
                .collect(Collectors.toSet());
        TcpDiscoverySpi discovery = new Admission(unreachable, giveWay)
                .setLocalPort(settings.address().getPort())
                .setLocalPortRange(0)
                .setIpFinder(new TcpDiscoveryVmIpFinder() {
                    @Override
                    public synchronized Collection<InetSocketAddress> getRegisteredAddresses() {
                        return known.get()
                                .map(Addresses::resolve)
                                .filter(address -> !address.isUnresolved())
                                .distinct()
                                .toList();
                    }
                });
        discovery.setConnectionRecoveryTimeout(FAILURE_DETECTION_MILLIS);
        return discovery;
    }

    private static TcpCommunicationSpi communication(ClusterSettings settings) {
        return new TcpCommunicationSpi()
                .setLocalPort(Addresses.dataPortOf(settings.address()).getPort())
                .setLocalPortRange(0)
                .setSocketSendBuffer(1 << 20)
                .setSocketReceiveBuffer(1 << 20)
                .setMessageQueueLimit(4096);
    }

    private static DataStorageConfiguration storage(ClusterSettings settings) {
        return new DataStorageConfiguration()
                // LOG_ONLY writes before the reply, and syncs twice a second.
                .setWalMode(settings.fsync() == Fsync.ALWAYS ? WALMode.FSYNC : WALMode.LOG_ONLY)
                .setWalSegmentSize(WAL_SEGMENT_BYTES)
                .setWalSegments(WAL_SEGMENTS)
                .setMaxWalArchiveSize(WAL_ARCHIVE_BYTES)
                .setPageSize(PAGE_BYTES)
                .setWriteThrottlingEnabled(true)
                // Otherwise every changed page goes into the WAL too.
                .setWriteRecoveryDataOnCheckpoint(true)
                .setCheckpointRecoveryDataCompression(DiskPageCompression.DISABLED)
                .setDefaultDataRegionConfiguration(new DataRegionConfiguration()
                        .setPersistenceEnabled(true)
                        .setInitialSize(settings.pageCacheBytes())
                        .setMaxSize(settings.pageCacheBytes())
                        .setCheckpointPageBufferSize(settings.pageCacheBytes() / 4));
    }

    private static CacheConfiguration<UUID, byte[]> cache(String name, CacheMode mode, RingPlacement placement) {
        return new CacheConfiguration<UUID, byte[]>(name)
                .setCacheMode(mode)
                .setAffinity(placement)
                .setAtomicityMode(CacheAtomicityMode.TRANSACTIONAL)
                .setWriteSynchronizationMode(CacheWriteSynchronizationMode.FULL_SYNC)
                .setReadFromBackup(false)
                .setPartitionLossPolicy(PartitionLossPolicy.READ_WRITE_SAFE);
    }
}
