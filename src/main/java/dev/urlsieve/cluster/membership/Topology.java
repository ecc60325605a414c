package dev.urlsieve.cluster.membership;

import dev.urlsieve.cluster.rpc.Node;
import java.util.Set;

/** Who is up, and where data is placed. Its failures are retryable. */
public interface Topology {
    Roster roster();

    /** As in the roster, and cheaper. */
    long version();

    int backups();

    int partitionsOwnedBy(Node member);

    boolean isRebalanced();

    /** Whether the last change of placement would outlive a crash. If not, this begins to make it so. */
    boolean isPlacementSaved();

    /** Whether every copy of some shard is on members that are down, or has been. */
    boolean hasLostShards();

    void resetLostPartitions();

    void setActive(boolean isActive);

    /** Places data on the members with these ids, up or not, and on no others. */
    void enrol(Set<String> ids);
}
