package dev.urlsieve.bench;

import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.testing.GeneratedUrls;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "accuracy",
        description = "Fills a filter, by default one of more than 2^32 bits, and measures its error.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class AccuracyBenchmark implements Runnable {
    private static final int BATCH = 1_000;
    private static final double MAX_DEVIATIONS = 4;

    @Option(names = "--n", description = "Expected insertions")
    private long expected = 320_000_000;

    @Option(names = "--rate", description = "False-positive rate")
    private double rate = 0.001;

    @Option(names = "--times", description = "Add this many times n")
    private int times = 1;

    @Option(names = "--probes", description = "URLs never added to check")
    private long probes = 100_000_000;

    private final GeneratedUrls urls = new GeneratedUrls(BATCH, 1);

    public static void main(String[] args) {
        System.exit(new CommandLine(new AccuracyBenchmark()).execute(args));
    }

    @Override
    public void run() {
        BatchedFilter filter = new BatchedFilter(expected, rate);
        long keys = expected * times;
        pass(filter, Work.ADD, keys);
        long falseNegatives = keys - pass(filter, Work.CHECK_PRESENT, keys);
        long falsePositives = pass(filter, Work.CHECK_ABSENT, probes);

        FilterStats stats = new FilterStats(keys, filter.bloom.stats());
        long bits = stats.layers().stream().mapToLong(LayerStats::bits).sum();
        double predicted = stats.theoreticalFalsePositiveRate();
        double deviations = (falsePositives - predicted * probes) / Math.sqrt(predicted * probes);
        System.out.printf(
                "%,d URLs in %,d bits (%.2f x 2^32, %.1f a URL), %d layers, %,d bytes%n",
                keys, bits, bits / 0x1p32, (double) bits / keys, stats.layers().size(), stats.memoryBytes());
        System.out.printf("false negatives: %d%n", falseNegatives);
        System.out.printf(
                "false positives: %.4e measured, %.4e by the formula (%+.1f standard errors)%n",
                (double) falsePositives / probes, predicted, deviations);
        if (falseNegatives > 0 || Math.abs(deviations) > MAX_DEVIATIONS) {
            throw new IllegalStateException("The filter does not keep to its formula");
        }
    }

    private long pass(BatchedFilter filter, Work work, long count) {
        long yes = 0;
        for (int batch = 0; batch < count / BATCH; batch++) {
            byte[] page = urls.text(work.batchNumber(batch));
            yes += work == Work.ADD ? filter.add(page) : filter.check(page);
        }
        return yes;
    }
}
