package dev.urlsieve.cluster.log;

import dev.urlsieve.ring.HashRing;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.LongStream;

/**
 * Ignite takes the copy of a partition that has had the most updates for the newest. A member that is cut off may count
 * updates that the others never got, and its copy would then win over theirs. So while members are away, a partition is
 * first given more updates than those can have counted. They remove keys that were never there, and store nothing.
 */
public final class HeadStart {
    /** Over the removals that can be under way in one partition, and an entry for each of its logs. */
    static final int UPDATES = 4 * Logs.REMOVALS_AT_ONCE;

    private final LogStore store;
    private final AtomicLongArray givenAtVersion = new AtomicLongArray(HashRing.PARTITIONS);

    public HeadStart(LogStore store) {
        this.store = store;
    }

    /** Before these logs are written to, with the roster at this version. */
    public void give(Collection<Long> logs, long version, int membersAway) {
        if (membersAway > 0) {
            logs.forEach(log -> give(Math.floorMod(log, HashRing.PARTITIONS), version, membersAway));
        }
    }

    private void give(int partition, long version, int membersAway) {
        if (givenAtVersion.get(partition) < version) {
            synchronized (this) {
                if (givenAtVersion.get(partition) < version) {
                    // The last to go may have been giving a head start itself.
                    long updates = (long) UPDATES * membersAway * membersAway;
                    store.removeAll(LongStream.range(0, updates)
                            .mapToObj(index -> LogKeys.unused(partition, index))
                            .toList());
                    givenAtVersion.set(partition, version);
                }
            }
        }
    }
}
