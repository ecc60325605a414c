package dev.urlsieve.cluster.ignite;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.membership.Roster;
import dev.urlsieve.cluster.membership.Topology;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.ignite.Ignite;
import org.apache.ignite.cluster.BaselineNode;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.cluster.ClusterState;
import org.apache.ignite.internal.GridKernalContext;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.cache.CacheGroupContext;
import org.apache.ignite.internal.processors.cache.GridCacheUtils;
import org.apache.ignite.internal.processors.cluster.BaselineTopology;

/**
 * Ignite's view of the members. Its baseline is the enrolled ones. The public calls for a cache or for the cluster's
 * state wait while the baseline changes, so these use the internal ones.
 */
record IgniteTopology(Ignite ignite, CheckpointBarrier barrier, Function<ClusterNode, Node> nodes) implements Topology {
    @Override
    public Roster roster() {
        long version = version();
        List<Node> online = ignite.cluster().forServers().nodes().stream()
                .sorted(Comparator.comparingLong(ClusterNode::order))
                .map(nodes)
                .toList();
        Map<String, HostAndPort> enrolled = new LinkedHashMap<>();
        baseline().forEach(member -> enrolled.put(IgniteSetup.idOf(member), IgniteSetup.addressOf(member)));
        return new Roster(version, isActive(), online, enrolled, Set.of());
    }

    @Override
    public long version() {
        return ignite.cluster().topologyVersion();
    }

    @Override
    public boolean joinedWhileActive() {
        return context().discovery().localJoin().active();
    }

    @Override
    public boolean hasFirstMembers() {
        BaselineTopology baseline = context().state().clusterState().baselineTopology();
        return baseline == null || baseline.id() == 0;
    }

    @Override
    public boolean isExchanged(long version) {
        var exchange = context().cache().context().exchange().lastTopologyFuture();
        return exchange != null
                && exchange.isDone()
                && exchange.error() == null
                && exchange.topologyVersion().topologyVersion() == version;
    }

    @Override
    public int backups() {
        return group(IgniteSetup.SHARDS)
                .orElseThrow(() -> new RetryableClusterException("the cluster has stopped"))
                .config()
                .getBackups();
    }

    @Override
    public int partitionsOwnedBy(Node member) {
        return group(IgniteSetup.SHARDS)
                .map(shards -> shards.affinity()
                        .lastReadyAffinity()
                        .primaryPartitions(member.process())
                        .size())
                .orElse(0);
    }

    @Override
    public void drop(Node member, String why) {
        context().discovery().failNode(member.process(), why);
    }

    @Override
    public boolean isRebalanced() {
        return barrier.isRebalanced();
    }

    @Override
    public boolean isPlacementSaved() {
        return barrier.isSaved();
    }

    @Override
    public boolean hasLostShards() {
        return hasLostPartitions(IgniteSetup.SHARDS);
    }

    @Override
    public void resetLostPartitions() {
        if (hasLostShards() || hasLostPartitions(IgniteSetup.COMMON)) {
            ignite.resetLostPartitions(List.of(IgniteSetup.SHARDS, IgniteSetup.COMMON));
        }
    }

    @Override
    public void setActive(boolean isActive) {
        ignite.cluster().state(isActive ? ClusterState.ACTIVE : ClusterState.INACTIVE);
    }

    @Override
    public void enrol(Set<String> ids) {
        Map<String, BaselineNode> known = new HashMap<>(Maps.uniqueIndex(baseline(), IgniteSetup::idOf));
        ignite.cluster().forServers().nodes().forEach(member -> known.put(IgniteSetup.idOf(member), member));
        known.keySet().retainAll(ids);
        ignite.cluster().setBaselineTopology(known.values());
    }

    private Collection<BaselineNode> baseline() {
        return requireNonNullElse(ignite.cluster().currentBaselineTopology(), List.of());
    }

    private boolean hasLostPartitions(String cache) {
        return group(cache)
                .filter(group -> !group.topology().lostPartitions().isEmpty())
                .isPresent();
    }

    /** There is none while the cluster waits for members. */
    private Optional<CacheGroupContext> group(String cache) {
        return Optional.ofNullable(context().cache().cacheGroup(GridCacheUtils.cacheId(cache)));
    }

    private boolean isActive() {
        return context().state().publicApiState(false).active();
    }

    private GridKernalContext context() {
        return ((IgniteEx) ignite).context();
    }
}
