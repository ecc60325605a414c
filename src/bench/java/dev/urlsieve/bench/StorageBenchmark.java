package dev.urlsieve.bench;

import dev.urlsieve.testing.ServiceProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "storage",
        description = "Measures disk use and restart time, and what a snapshot does to the latency of checks.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class StorageBenchmark implements Callable<Integer> {
    private static final String FILTER = "benchmark";
    private static final int BATCH = 1_000;
    private static final double RATE = 0.001;
    private static final Load LOAD = new Load(4, BATCH);

    /** Small enough that most stretches lie wholly inside a snapshot, or wholly outside. */
    private static final int STRETCH_BATCHES = 1_000;

    @Option(names = "--urls", split = ",", description = "Sizes at which to restart")
    private long[] sizes = {10_000_000, 100_000_000};

    @Option(names = "--snapshot-n", description = "Expected insertions of the filter to snapshot; 0 for none")
    private long snapshotSize = 560_000_000;

    private Path folder;

    public static void main(String[] args) {
        System.exit(new CommandLine(new StorageBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        folder = Files.createTempDirectory(Path.of("target"), "storage");
        try {
            ServiceProcess.start(folder, HttpTarget.KEY_OPTION).close();
            System.out.printf("No URLs: ready in %.1f s%n", restartAndCheck(0));
            for (long urls : sizes) {
                measureRestart(urls);
            }
            if (snapshotSize > 0) {
                measureSnapshot();
            }
        } finally {
            PathUtils.delete(folder);
        }
        return 0;
    }

    private void measureRestart(long urls) throws Exception {
        long filterBytes;
        try (ServiceProcess service = ServiceProcess.start(folder, HttpTarget.KEY_OPTION)) {
            HttpTarget target = new HttpTarget(service);
            target.create(FILTER, urls, RATE);
            LOAD.run(target, FILTER, Work.ADD, 0, (int) (urls / BATCH));
            filterBytes = target.client().stats(FILTER).get("memoryBytes").asLong();
        }
        long diskBytes = PathUtils.sizeOfDirectory(folder.resolve("data"));
        System.out.printf(
                "%,d URLs in %,d MB of bits: %,d MB on disk at kill -9, ready in %.1f s%n",
                urls, filterBytes / 1_000_000, diskBytes / 1_000_000, restartAndCheck(urls));
    }

    private double restartAndCheck(long urls) throws Exception {
        long start = System.nanoTime();
        try (ServiceProcess service = ServiceProcess.start(folder, HttpTarget.KEY_OPTION)) {
            double seconds = (System.nanoTime() - start) / 1e9;
            if (urls > 0) {
                HttpTarget target = new HttpTarget(service);
                Work.CHECK_PRESENT.verify(LOAD.run(target, FILTER, Work.CHECK_PRESENT, 0, (int) (urls / BATCH)), RATE);
                target.delete(FILTER);
            }
            return seconds;
        }
    }

    private void measureSnapshot() throws Exception {
        try (ServiceProcess service = ServiceProcess.start(folder, "-Xmx4g", HttpTarget.KEY_OPTION)) {
            HttpTarget target = new HttpTarget(service);
            target.create(FILTER, snapshotSize, RATE);
            check(target, 20 * STRETCH_BATCHES);
            for (int first = 0; !service.isWritingSnapshot(); first += STRETCH_BATCHES / 4) {
                LOAD.run(target, FILTER, Work.ADD, first, STRETCH_BATCHES / 4);
            }
            long start = System.nanoTime();
            List<long[]> during = new ArrayList<>();
            do {
                during.add(check(target, STRETCH_BATCHES));
            } while (service.isWritingSnapshot());
            double seconds = (System.nanoTime() - start) / 1e9;
            // Deleting the old journal is part of the cost.
            during.add(check(target, 10 * STRETCH_BATCHES));
            List<long[]> after = new ArrayList<>();
            while (after.size() < 3 * during.size()) {
                after.add(check(target, STRETCH_BATCHES));
            }
            System.out.printf(
                    "Snapshot of %,d MB took %.1f s: check p99 %.2f ms during it, %.2f ms after (%.1fx)%n",
                    target.client().stats(FILTER).get("memoryBytes").asLong() / 1_000_000,
                    seconds,
                    p99(during),
                    p99(after),
                    p99(during) / p99(after));
        }
    }

    private static long[] check(Target target, int batches) throws Exception {
        return LOAD.run(target, FILTER, Work.CHECK_ABSENT, 0, batches)
                .latencies()
                .toArray();
    }

    private static double p99(List<long[]> stretches) {
        return Pass.p99Millis(stretches.stream().flatMapToLong(Arrays::stream));
    }
}
