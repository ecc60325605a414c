package dev.urlsieve.bench;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import com.google.common.net.HostAndPort;
import dev.urlsieve.testing.ServiceProcess;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Starts the packaged jar at its defaults, and times it over HTTP beside a BF.* server.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class LoadBenchmark implements Callable<Integer> {
    private static final int REDIS_PORT = 6379;

    @Option(names = "--peer", description = "host:port of a server with the BF.* commands")
    private String peer;

    @Option(names = "--n", description = "Expected insertions, and URLs in each pass")
    private long expected = 10_000_000;

    @Option(names = "--rate", description = "False-positive rate")
    private double rate = 0.001;

    @Option(names = "--batch", description = "URLs a request")
    private int batchSize = 1_000;

    @Option(names = "--connections")
    private int connections = 4;

    @Option(names = "--warm-up", description = "Rounds that don't count")
    private int warmUpRounds = 2;

    @Option(names = "--rounds")
    private int rounds = 5;

    @Option(names = "--service-option", description = "A JVM option or --setting for the service")
    private String[] serviceOptions = {};

    private record Series(Target target, Work work) {}

    private final ListMultimap<Series, Load.Result> results = ArrayListMultimap.create();

    public static void main(String[] args) {
        System.exit(new CommandLine(new LoadBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target"), "load");
        try (ServiceProcess service = ServiceProcess.start(folder, serviceOptions)) {
            List<Target> targets = new ArrayList<>(List.of(new HttpTarget(service.client())));
            if (peer != null) {
                HostAndPort address = HostAndPort.fromString(peer).withDefaultPort(REDIS_PORT);
                targets.add(new RespTarget(new InetSocketAddress(address.getHost(), address.getPort())));
            }
            for (int round = -warmUpRounds; round < rounds; round++) {
                // Whichever goes second may meet the other's leftover work, so they take turns.
                for (Target target : round % 2 == 0 ? targets : Lists.reverse(targets)) {
                    runRound(target, round >= 0);
                }
            }
            report(targets);
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        return 0;
    }

    private void runRound(Target target, boolean counts) throws Exception {
        String filter = "urlsieve-benchmark-" + ProcessHandle.current().pid();
        target.create(filter, expected, rate);
        try {
            for (Work work : Work.values()) {
                Load.Result result = new Load(connections, batchSize)
                        .run(target, filter, work, 0, Math.toIntExact(expected / batchSize));
                work.verify(result.yes(), result.urls(), rate);
                if (counts) {
                    results.put(new Series(target, work), result);
                }
            }
        } finally {
            target.delete(filter);
        }
    }

    private void report(List<Target> targets) throws Exception {
        System.out.printf(
                "n = %,d, P = %s, batches of %,d on %d connections, median of %d rounds%n",
                expected, rate, batchSize, connections, rounds);
        for (Target target : targets) {
            System.out.println(target.describe());
            for (Work work : Work.values()) {
                List<Load.Result> series = results.get(new Series(target, work));
                System.out.printf(
                        "  %-14s %,12.0f URLs/s   p99 %6.2f ms%n",
                        work.label(),
                        median(series, Load.Result::urlsPerSecond),
                        median(series, Load.Result::p99Millis));
            }
        }
        if (targets.size() > 1) {
            System.out.println("Ratio (lowest and highest round)");
            for (Work work : Work.values()) {
                reportRatio(
                        work,
                        results.get(new Series(targets.get(0), work)),
                        results.get(new Series(targets.get(1), work)));
            }
        }
    }

    private void reportRatio(Work work, List<Load.Result> ours, List<Load.Result> theirs) {
        double[] ratios = IntStream.range(0, rounds)
                .mapToDouble(round ->
                        ours.get(round).urlsPerSecond() / theirs.get(round).urlsPerSecond())
                .sorted()
                .toArray();
        System.out.printf(
                "  %-14s %.2fx (%.2f to %.2f)%n",
                work.label(), Quantiles.median().compute(ratios), ratios[0], ratios[rounds - 1]);
    }

    private static double median(List<Load.Result> series, ToDoubleFunction<Load.Result> figure) {
        return Quantiles.median().compute(series.stream().mapToDouble(figure).toArray());
    }
}
