package dev.urlsieve.cluster.ignite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.ring.HashRing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.ignite.cache.affinity.AffinityFunction;
import org.apache.ignite.cache.affinity.AffinityFunctionContext;
import org.apache.ignite.cluster.ClusterNode;

/** Makes the {@link HashRing} Ignite's placement policy.  */
public abstract class RingPlacement implements AffinityFunction {
    private static final long serialVersionUID = 1;

    static int partitionOf(long log) {
        return Math.floorMod(log, HashRing.PARTITIONS);
    }

    @Override
    public int partitions() {
        return HashRing.PARTITIONS;
    }

    /** All entries of a log share a partition. */
    @Override
    public int partition(Object key) {
        return partitionOf(((UUID) key).getMostSignificantBits());
    }

    @Override
    public List<List<ClusterNode>> assignPartitions(AffinityFunctionContext context) {
        Map<String, ClusterNode> members = Maps.uniqueIndex(context.currentTopologySnapshot(), IgniteSetup::idOf);
        HashRing ring = new HashRing(members.keySet());
        int copies = (int) Math.min(members.size(), context.backups() + 1L);
        List<List<ClusterNode>> owners = new ArrayList<>();
        for (int partition = 0; partition < HashRing.PARTITIONS; partition++) {
            owners.add(new ArrayList<>(
                    Lists.transform(ring.owners(partition, copies), id -> requireNonNull(members.get(id)))));
        }
        return owners;
    }

    @Override
    public void reset() {}

    @Override
    public void removeNode(UUID nodeId) {}
}
