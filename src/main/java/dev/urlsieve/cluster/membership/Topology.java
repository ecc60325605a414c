package dev.urlsieve.cluster.membership;

import dev.urlsieve.cluster.rpc.Node;
import java.util.Set;

/** Who is up, and where data is placed. Its failures are retryable, and only its changes wait for other members. */
public interface Topology {
    Roster roster();

    /** As in the roster, and cheaper. */
    long version();

    /** Whether the cluster was serving when this member joined it. */
    boolean joinedWhileActive();

    /** Whether the enrolled members are still those that began the cluster. */
    boolean hasFirstMembers();

    /** Whether the members in the roster of this version have agreed on who has which copies. */
    boolean isExchanged(long version);

    int backups();

    int partitionsOwnedBy(Node member);

    boolean isRebalanced();

    /** Whether the last change of placement would outlive a crash. If not, this begins to make it so. */
    boolean isPlacementSaved();

    /** Whether every copy of some shard is on members that are down, or has been. */
    boolean hasLostShards();

    void resetLostPartitions();

    /** Tells every member that this one has failed. It then ends its process. */
    void drop(Node member, String why);

    void setActive(boolean isActive);

    /** Places data on the members with these ids, up or not, and on no others. */
    void enrol(Set<String> ids);
}
