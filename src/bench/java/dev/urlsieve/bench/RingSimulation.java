package dev.urlsieve.bench;

import static dev.urlsieve.ring.HashRing.PARTITIONS;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.StatsAccumulator;
import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.LayerShape;
import dev.urlsieve.ring.EvenRun;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ring",
        description = "Places the partitions on random sets of members, and prints balance and movement as tables.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class RingSimulation implements Runnable {
    private static final LayerShape HUGE_FILTER = new GrowthPlan(10_000_000_000L, 1e-6).layer(0);
    private static final LayerShape DEFAULT_FILTER = new GrowthPlan(10_000_000, 1e-6).layer(0);

    @Option(names = "--members", split = ",", description = "Cluster sizes, each 3 or more")
    private int[] sizes = {3, 4, 5, 8, 16, 32};

    @Option(names = "--trials", description = "Sets of ids for each size")
    private int trials = 500;

    @Option(names = "--seed")
    private long seed = 1;

    public static void main(String[] args) {
        System.exit(new CommandLine(new RingSimulation()).execute(args));
    }

    @Override
    public void run() {
        System.out.printf(
                "Busiest member over the mean, as mean / worst of %d trials. 10B URLs are %,d shards and %.1f GB;"
                        + " 10M URLs are %d shards.%n",
                trials, HUGE_FILTER.shards(), HUGE_FILTER.bytes() / 1e9, DEFAULT_FILTER.shards());
        for (Placement placement : Placement.values()) {
            System.out.printf(
                    "%n| %s | Partitions | One dead | 10B URLs, GB | 10M URLs | 1/N | Moved | To the newcomer |%n%s|%n",
                    placement.label(), "|---".repeat(8));
            IntStream.of(sizes).forEach(size -> simulate(placement, size));
        }
    }

    private void simulate(Placement placement, int size) {
        SplittableRandom random = new SplittableRandom(seed + size);
        SplittableRandom starts = random.split();
        var partitions = new StatsAccumulator();
        var oneDead = new StatsAccumulator();
        var hugeGigabytes = new StatsAccumulator();
        var defaultFilter = new StatsAccumulator();
        long moved = 0;
        long toNewcomer = 0;
        for (int trial = 0; trial < trials; trial++) {
            List<String> members = Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()).toString())
                    .limit(size)
                    .toList();
            var before = placement.table(members.subList(0, size - 1));
            var table = placement.table(members);
            IntFunction<String> owner = partition -> table.get(partition).get(0);
            IntFunction<String> survivor =
                    partition -> table.get(partition).get(owner.apply(partition).equals(members.get(0)) ? 1 : 0);
            List<String> owners = IntStream.range(0, PARTITIONS).mapToObj(owner).toList();
            partitions.add(busiest(owner, 0, PARTITIONS) * size / PARTITIONS);
            oneDead.add(busiest(survivor, 0, PARTITIONS) * (size - 1) / PARTITIONS);
            hugeGigabytes.add(busiest(owner, EvenRun.start(owners, HUGE_FILTER.shards(), starts), HUGE_FILTER.shards())
                    * HUGE_FILTER.bytesPerShard()
                    / 1e9);
            defaultFilter.add(
                    busiest(owner, EvenRun.start(owners, DEFAULT_FILTER.shards(), starts), DEFAULT_FILTER.shards())
                            * size
                            / DEFAULT_FILTER.shards());
            for (int partition = 0; partition < PARTITIONS; partition++) {
                moved += owner.apply(partition).equals(before.get(partition).get(0)) ? 0 : 1;
                toNewcomer += owner.apply(partition).equals(members.get(size - 1)) ? 1 : 0;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| %d | %s | %s | %s (even: %.2f) | %s | %.1f%% | %.1f%% | %.1f%% |%n",
                size,
                meanAndWorst(partitions),
                meanAndWorst(oneDead),
                meanAndWorst(hugeGigabytes),
                HUGE_FILTER.bytes() / 1e9 / size,
                meanAndWorst(defaultFilter),
                100.0 / size,
                100.0 * moved / trials / PARTITIONS,
                100.0 * toNewcomer / moved);
    }

    /** The most that one member owns of shards that lie in consecutive partitions. */
    private static double busiest(IntFunction<String> owner, int first, int shards) {
        Multiset<String> loads = HashMultiset.create();
        IntStream.range(first, first + shards).forEach(shard -> loads.add(owner.apply(shard % PARTITIONS)));
        return loads.elementSet().stream().mapToInt(loads::count).max().orElseThrow();
    }

    private static String meanAndWorst(StatsAccumulator values) {
        return String.format(Locale.ROOT, "%.2f / %.2f", values.mean(), values.max());
    }
}
