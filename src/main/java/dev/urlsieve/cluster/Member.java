package dev.urlsieve.cluster;

import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.FilterStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.apache.ignite.Ignite;
import org.apache.ignite.Ignition;
import org.apache.ignite.configuration.CacheConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** This process as a member: its Ignite node, the parts that work with that, and their threads. */
final class Member {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);
    private static final Duration ROUND = Duration.ofMillis(500);

    /** Of the heap, for shards on their way into or out of a backup. */
    private static final double COPYING_SHARE = 0.1;

    final ClusterSettings settings;
    final MemberFolder folder;
    final Resources resources;
    final Resources copyingResources;
    final IntConsumer exit;
    final Ignite ignite;
    final CheckpointBarrier placement;
    final Logs shardLogs;
    final Logs commonLogs;
    final Catalog catalog;
    final Calls calls;
    final Directory directory;
    final Lease lease = new Lease(this);
    final Retries retries = new Retries(this);
    final ShardHoldings shards = new ShardHoldings(this);
    final Drafts drafts = new Drafts(this);
    final TopologyController steward = new TopologyController(this);
    final Departures departures = new Departures(this);
    final ClusterUpkeep upkeep = new ClusterUpkeep(this);

    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(
            4,
            new ThreadFactoryBuilder()
                    .setNameFormat("member-%d")
                    .setDaemon(true)
                    .build());

    /** Counts the times that all derived state was thrown away. */
    private final AtomicLong term = new AtomicLong();

    private volatile long loadedTerm = -1;

    Member(
            ClusterSettings settings,
            MemberFolder folder,
            Resources resources,
            FilterStore.Follower follower,
            IntConsumer exit) {
        this.settings = settings;
        this.folder = folder;
        this.resources = resources;
        this.exit = exit;
        MemoryBudget copying = new MemoryBudget(Runtime.getRuntime().maxMemory(), COPYING_SHARE);
        copyingResources = new Resources(copying, copying, resources.ruleCache(), resources.clock());
        ignite = IgniteSetup.start(settings, folder);
        placement = new CheckpointBarrier(ignite);
        shardLogs = new Logs(ignite, IgniteSetup.SHARDS, lease);
        commonLogs = new Logs(ignite, IgniteSetup.COMMON, lease);
        catalog = new Catalog(commonLogs);
        calls = new Calls(ignite, this);
        directory = new Directory(this, follower);
    }

    void start() {
        calls.startAnswering();
        repeat(lease::beat, Lease.BEAT);
        repeat(steward::act, ROUND);
        repeat(upkeep::follow, ROUND);
        repeat(upkeep::compact, ROUND);
    }

    Roster roster() {
        return Roster.of(ignite, departures.ids());
    }

    @SuppressWarnings("unchecked") // A class literal can't have type arguments.
    int backups() {
        return shardLogs.cache().getConfiguration(CacheConfiguration.class).getBackups();
    }

    boolean isSettled() {
        return !lease.isWaiting()
                && placement.isRebalanced()
                && departures.ids().isEmpty()
                && roster().newcomers().isEmpty()
                && !shardLogs.hasLostPartitions();
    }

    boolean isLoaded() {
        return loadedTerm == term.get();
    }

    long term() {
        return term.get();
    }

    void noteLoaded(long inTerm) {
        loadedTerm = inTerm;
    }

    /** What a member derived while it was cut off may not be what the others stored. */
    void forgetAll() {
        term.incrementAndGet();
        shardLogs.forgetCache();
        commonLogs.forgetCache();
        directory.closeAll();
    }

    void checkLease() {
        if (!lease.awaitHeld()) {
            throw Refusal.unavailable(whyNoLease());
        }
    }

    String whyNoLease() {
        return "This member is not in touch with a majority of its cluster. " + whomItAwaits();
    }

    String whomItAwaits() {
        if (threads.isShutdown()) {
            return "It is stopping.";
        }
        List<HostAndPort> awaited = roster().awaited(settings.members());
        return awaited.isEmpty()
                ? "No member is known to be missing."
                : "Waiting for the members at " + Joiner.on(", ").join(awaited) + ".";
    }

    void close() {
        threads.shutdown();
        lease.close();
        Ignition.stop(ignite.name(), true);
        forgetAll();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The work logs its own failures.
    private void repeat(Runnable work, Duration pause) {
        threads.scheduleWithFixedDelay(logged(work), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static Runnable logged(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (RuntimeException | OutOfMemoryError e) {
                // Letting it through would end the schedule.
                LOG.atLevel(RetryableClusterException.covers(e) ? Level.DEBUG : Level.ERROR)
                        .setCause(e)
                        .log("Background work failed");
            }
        };
    }
}
