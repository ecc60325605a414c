package dev.urlsieve.ring;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Places partitions on members by consistent hashing with virtual nodes and bounded loads (Mirrokni, Thorup and
 * Zadimoghaddam, 2018). It is immutable, and depends on the set of ids alone. Stored data relies on its answers, so
 * they must never change.
 *
 * <p>A partition belongs to the first virtual node at or after its position whose member isn't full. A member is full
 * at 16 partitions over the mean, so whatever the ids, the busiest owns at most 1 + N / 64 times the mean: 1.125 with 8
 * members and 1.5 with 32. A tighter bound would make a join move more partitions between the old members.
 */
public final class HashRing {
    public static final int PARTITIONS = 1024;

    /** For each member. With fewer, neighbouring partitions would often share an owner and a backup. */
    public static final int VIRTUAL_NODES = 2048;

    private static final int PARTITION_BITS = Integer.numberOfTrailingZeros(PARTITIONS);
    private static final int MAX_OVER_MEAN = 16;

    private final NavigableMap<Long, String> virtualNodes = new TreeMap<>(Long::compareUnsigned);
    private final String[] ownerByPartition = new String[PARTITIONS];
    private final int memberCount;

    /** An id given twice counts once. */
    public HashRing(Collection<String> memberIds) {
        checkArgument(!memberIds.isEmpty(), "A ring needs at least one member");
        // Sorted, so that a collision has the same winner everywhere.
        Set<String> members = new TreeSet<>(memberIds);
        memberCount = members.size();
        for (String member : members) {
            for (int node = 0; node < VIRTUAL_NODES; node++) {
                byte[] name = (member + "#" + node).getBytes(UTF_8);
                virtualNodes.putIfAbsent(Hashing.xxh3_64().hashBytesToLong(name), member);
            }
        }
        assignOwners();
    }

    /**
     * The owner, then the other members in the order met going round from the partition: {@code copies} in all, or
     * every member if there are fewer.
     */
    public List<String> owners(int partition, int copies) {
        Objects.checkIndex(partition, PARTITIONS);
        checkArgument(copies > 0, "copies must be positive, not %s", copies);
        Set<String> owners = new LinkedHashSet<>(List.of(ownerByPartition[partition]));
        long node = nodeAtOrAfter(position(partition));
        while (owners.size() < Math.min(copies, memberCount)) {
            owners.add(virtualNodes.get(node));
            node = nodeAtOrAfter(node + 1);
        }
        return List.copyOf(owners);
    }

    private void assignOwners() {
        int capacity = PARTITIONS / memberCount + MAX_OVER_MEAN;
        Multiset<String> loads = HashMultiset.create();
        for (int slot = 0; slot < PARTITIONS; slot++) {
            int partition = reverseBits(slot);
            long node = nodeAtOrAfter(position(partition));
            while (loads.count(virtualNodes.get(node)) == capacity) {
                node = nodeAtOrAfter(node + 1);
            }
            ownerByPartition[partition] = Objects.requireNonNull(virtualNodes.get(node));
            loads.add(ownerByPartition[partition]);
        }
    }

    private long nodeAtOrAfter(long position) {
        Long node = virtualNodes.ceilingKey(position);
        return node == null ? virtualNodes.firstKey() : node;
    }

    /**
     * Evenly spaced, in bit-reversed order. A filter's consecutive partitions thus lie all round the ring, and no one
     * filter gets the last stretch, where full members are passed over.
     */
    private static long position(int partition) {
        return Long.reverse(partition);
    }

    private static int reverseBits(int slot) {
        return Integer.reverse(slot) >>> (Integer.SIZE - PARTITION_BITS);
    }
}
