package dev.urlsieve.cluster.membership;

import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.ring.HashRing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The cluster as one member sees it.
 *
 * @param settled no data is moving
 * @param self that member's id
 */
public record ClusterStatus(boolean settled, String self, List<MemberStatus> members) {
    /** Its share is of the partitions that it owns now, from 0 to 1. */
    public record MemberStatus(String id, String address, boolean up, int virtualNodes, double share) {}

    public static ClusterStatus of(String self, Membership membership) {
        Roster roster = membership.roster();
        List<MemberStatus> members = new ArrayList<>();
        roster.all().forEach((id, address) -> {
            Optional<Node> running = roster.find(id);
            double owned = running.filter(node -> roster.isActive())
                    .map(membership.topology::partitionsOwnedBy)
                    .orElse(0);
            members.add(new MemberStatus(
                    id, address.toString(), running.isPresent(), HashRing.VIRTUAL_NODES, owned / HashRing.PARTITIONS));
        });
        members.sort(Comparator.comparing(MemberStatus::address));
        return new ClusterStatus(membership.isDataAtRest(), self, members);
    }
}
