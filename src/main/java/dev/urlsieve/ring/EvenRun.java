package dev.urlsieve.ring;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** A filter's few dozen shards take a run of partitions. Left to chance, one of three members could get over half. */
public final class EvenRun {
    private EvenRun() {}

    /** Where the busiest owner has the fewest of the run. Among equals it picks at random. */
    public static int start(List<?> ownerOfPartition, int length, RandomGenerator random) {
        int partitions = ownerOfPartition.size();
        // Whole turns round the ring are the same from any start.
        int rest = length % partitions;
        int first = random.nextInt(partitions);
        Map<Object, Integer> held = new HashMap<>();
        for (int i = 0; i < rest; i++) {
            held.merge(ownerOfPartition.get((first + i) % partitions), 1, Integer::sum);
        }
        int best = first;
        int fewest = Integer.MAX_VALUE;
        for (int start = first; rest > 0 && start < first + partitions; start++) {
            int busiest = Collections.max(held.values());
            if (busiest < fewest) {
                fewest = busiest;
                best = start % partitions;
            }
            held.merge(ownerOfPartition.get(start % partitions), -1, Integer::sum);
            held.merge(ownerOfPartition.get((start + rest) % partitions), 1, Integer::sum);
        }
        return best;
    }
}
