package dev.urlsieve.cluster;

import com.google.common.base.Ticker;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.catalog.Catalog;
import dev.urlsieve.cluster.catalog.ClusterUpkeep;
import dev.urlsieve.cluster.catalog.Directory;
import dev.urlsieve.cluster.catalog.Drafts;
import dev.urlsieve.cluster.ignite.IgniteNode;
import dev.urlsieve.cluster.log.HeadStart;
import dev.urlsieve.cluster.log.LogStore;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.cluster.membership.Departures;
import dev.urlsieve.cluster.membership.Lease;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Membership;
import dev.urlsieve.cluster.membership.Pings;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.cluster.membership.TopologyController;
import dev.urlsieve.cluster.replica.ReplicaLayout;
import dev.urlsieve.cluster.rpc.Calls;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.cluster.shard.ShardLayout;
import dev.urlsieve.filter.Daemons;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.FilterStore;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts this process's parts of the cluster together, and runs their background work. No part knows this class. */
final class Member {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);
    private static final Duration ROUND = Duration.ofMillis(500);

    /** Of the heap, for shards on their way into or out of a backup. */
    private static final double COPYING_SHARE = 0.1;

    final IgniteNode node;
    final Membership membership;
    final Departures departures;
    final Directory directory;
    final Drafts drafts;
    final ClusterUpkeep upkeep;

    private final Pings pings;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(6, Daemons.named("member"));

    Member(
            ClusterSettings settings,
            MemberFolder folder,
            Resources resources,
            FilterStore.Follower follower,
            IntConsumer exit,
            Consumer<HostAndPort> giveWay) {
        node = new IgniteNode(settings, folder, RingAffinity::new, giveWay);
        Calls calls = new Calls(node);
        membership = new Membership(node.topology(), Ticker.systemTicker(), folder.diskWatch, settings);
        pings = new Pings(membership, calls);
        departures = new Departures(membership, calls, folder, exit);
        Retries retries = new Retries(membership, calls);

        MemoryBudget copying = new MemoryBudget(Runtime.getRuntime().maxMemory(), COPYING_SHARE);
        Resources forCopies = new Resources(copying, copying, resources.ruleCache(), resources.clock());
        Logs common = logsIn(node.replicated());
        var shards = new ShardLayout(logsIn(node.partitioned()), retries, resources, forCopies, folder);
        var replicas = new ReplicaLayout(common, retries, resources, folder);

        Catalog catalog = new Catalog(common);
        directory = new Directory(catalog, entry -> entry.isSharded() ? shards : replicas, follower);
        drafts = new Drafts(catalog, directory, retries, node.process(), folder, copying);
        upkeep = new ClusterUpkeep(membership, catalog, directory, drafts);
        TopologyController controller = new TopologyController(membership, calls, settings);

        calls.serve(membership, departures, directory, shards);
        repeat(() -> membership.beat(upkeep::forgetAll), Lease.BEAT);
        Runnable emptyLostShards = () -> shards.emptyLostShards(catalog.read().values());
        repeat(() -> controller.act(folder, exit, emptyLostShards), ROUND);
        repeat(upkeep::follow, ROUND);
        repeat(upkeep::compact, ROUND);
        repeat(upkeep::measure, ROUND);
        repeat(pings::round, Lease.BEAT);
    }

    void close() {
        threads.shutdown();
        pings.close();
        membership.close();
        node.stop();
        upkeep.forgetAll();
    }

    private Logs logsIn(LogStore store) {
        HeadStart headStart = new HeadStart(store);
        return new Logs(store, logs -> {
            membership.awaitSettled();
            Membership.Absence absence = membership.absence();
            headStart.give(logs, absence.version(), absence.members());
        });
    }

    private void repeat(Runnable work, Duration pause) {
        Daemons.repeat(threads, pause, () -> {
            try {
                work.run();
            } catch (RetryableClusterException e) {
                LOG.debug("Background work is put off", e);
            }
        });
    }
}
