package dev.urlsieve.cluster.ignite;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.membership.Roster;
import dev.urlsieve.cluster.membership.Topology;
import dev.urlsieve.cluster.rpc.Node;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.cluster.BaselineNode;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.cluster.ClusterState;
import org.apache.ignite.configuration.CacheConfiguration;

/** Ignite's view of the members. Its baseline is the enrolled ones. */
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
        return new Roster(version, ignite.cluster().state().active(), online, enrolled, Set.of());
    }

    @Override
    public long version() {
        return ignite.cluster().topologyVersion();
    }

    @Override
    @SuppressWarnings("unchecked") // A class literal can't have type arguments.
    public int backups() {
        return ignite.cache(IgniteSetup.SHARDS)
                .getConfiguration(CacheConfiguration.class)
                .getBackups();
    }

    @Override
    public int partitionsOwnedBy(Node member) {
        ClusterNode node = ignite.cluster().node(member.process());
        return node == null ? 0 : ignite.affinity(IgniteSetup.SHARDS).primaryPartitions(node).length;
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
        try {
            return !ignite.cache(cache).lostPartitions().isEmpty();
        } catch (IgniteException | IllegalStateException stoppedOrWaiting) {
            return false;
        }
    }
}
