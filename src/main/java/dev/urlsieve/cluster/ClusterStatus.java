package dev.urlsieve.cluster;

import dev.urlsieve.ring.HashRing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.ignite.cluster.ClusterNode;

/**
 * The cluster as one member sees it.
 *
 * @param settled no data is moving
 * @param self that member's id
 */
public record ClusterStatus(boolean settled, String self, List<MemberStatus> members) {
    /** Its share is of the partitions that it owns now, from 0 to 1. */
    public record MemberStatus(String id, String address, boolean up, int virtualNodes, double share) {}

    static ClusterStatus of(Member self) {
        Roster roster = self.roster();
        List<MemberStatus> members = roster.all().stream()
                .map(member -> {
                    Optional<ClusterNode> running = roster.find(Roster.idOf(member));
                    int owned = running.filter(node -> roster.isActive())
                            .map(node ->
                                    self.ignite.affinity(IgniteSetup.SHARDS).primaryPartitions(node).length)
                            .orElse(0);
                    return new MemberStatus(
                            Roster.idOf(member),
                            Roster.addressOf(member).toString(),
                            running.isPresent(),
                            HashRing.VIRTUAL_NODES,
                            (double) owned / HashRing.PARTITIONS);
                })
                .sorted(Comparator.comparing(MemberStatus::address))
                .toList();
        return new ClusterStatus(self.isSettled(), self.folder.memberId, members);
    }
}
