package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.urlsieve.ring.HashRing;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The cluster's way to give partitions to members, and two simpler ones for contrast. */
enum Placement {
    RING("The ring") {
        @Override
        IntFunction<List<String>> on(List<String> members) {
            HashRing ring = new HashRing(members);
            return partition -> ring.owners(partition, 2);
        }
    },
    ONE_NODE_EACH("No virtual nodes, no bound") {
        @Override
        IntFunction<List<String>> on(List<String> members) {
            List<String> round = members.stream()
                    .sorted(Comparator.comparing(Placement::position, Long::compareUnsigned))
                    .toList();
            long[] positions = round.stream().mapToLong(Placement::position).toArray();
            return partition -> {
                int next = 0;
                while (next < positions.length && Long.compareUnsigned(positions[next], Long.reverse(partition)) < 0) {
                    next++;
                }
                return twoFrom(round, next);
            };
        }
    },
    MODULO("Hash mod N") {
        @Override
        IntFunction<List<String>> on(List<String> members) {
            return partition -> twoFrom(members, partition);
        }
    };

    private final String label;

    Placement(String label) {
        this.label = label;
    }

    abstract IntFunction<List<String>> on(List<String> members);

    /** Each partition's owner and first backup, for members in the order they joined. */
    List<List<String>> table(List<String> members) {
        return IntStream.range(0, HashRing.PARTITIONS).mapToObj(on(members)).toList();
    }

    String label() {
        return label;
    }

    private static long position(String member) {
        return Hashing.xxh3_64().hashBytesToLong(member.getBytes(UTF_8));
    }

    private static List<String> twoFrom(List<String> members, int index) {
        return List.of(members.get(index % members.size()), members.get((index + 1) % members.size()));
    }
}
