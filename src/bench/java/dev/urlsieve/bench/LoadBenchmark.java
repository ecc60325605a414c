package dev.urlsieve.bench;

import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import dev.urlsieve.testing.ServiceProcess;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description =
                "Starts the packaged jar at its defaults, and times it over HTTP beside a cluster or a BF.* server.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class LoadBenchmark implements Callable<Integer> {
    private static final int REDIS_PORT = 6379;

    @Option(names = "--peer", description = "host:port of a server with the BF.* commands")
    private String peer;

    @Option(names = "--cluster", description = "Also time three members on this machine")
    private boolean withCluster;

    @Option(names = "--cluster-port", description = "The first of the six ports that the members use between them")
    private int clusterPort = 19_081;

    @Option(names = "--n", description = "Expected insertions, and URLs in each pass")
    private long expected = 10_000_000;

    @Option(names = "--rules", description = "Time a blacklist of this many rules, not a dedup filter")
    private int rules;

    @Option(names = "--rate", description = "False-positive rate")
    private double rate = 0.001;

    @Option(names = "--batch", description = "URLs a request")
    private int batchSize = 1_000;

    @Option(names = "--connections")
    private int connections = 4;

    @Option(names = "--warm-up", description = "Rounds that don't count: 2, or 10 with --cluster")
    private Integer warmUpRounds;

    @Option(names = "--rounds")
    private int rounds = 5;

    @Option(names = "--service-option", description = "A JVM option or --setting for the service")
    private String[] serviceOptions = {};

    public static void main(String[] args) {
        System.exit(new CommandLine(new LoadBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target"), "load");
        try (ServiceProcess service = ServiceProcess.start(folder, serviceOptions);
                LocalCluster cluster = new LocalCluster()) {
            List<Target> targets = new ArrayList<>();
            if (withCluster) {
                targets.add(new HttpTarget(cluster.start(folder, clusterPort, serviceOptions)));
            }
            targets.add(new HttpTarget(service.client()));
            if (peer != null) {
                HostAndPort address = HostAndPort.fromString(peer).withDefaultPort(REDIS_PORT);
                targets.add(new RespTarget(new InetSocketAddress(address.getHost(), address.getPort())));
            }
            compare(targets);
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        return 0;
    }

    private void compare(List<Target> targets) throws Exception {
        Load load = new Load(connections, batchSize);
        BlacklistRound blacklist = rules == 0 ? null : new BlacklistRound(load, rules, rate);
        String filter = "urlsieve-benchmark-" + ProcessHandle.current().pid();
        Report report = new Report(targets);
        int warmUp = Objects.requireNonNullElse(warmUpRounds, withCluster ? 10 : 2);
        for (int round = -warmUp; round < rounds; round++) {
            // Whichever goes second may meet the other's leftover work, so they take turns.
            for (Target target : round % 2 == 0 ? targets : Lists.reverse(targets)) {
                try {
                    var results = blacklist == null ? dedupRound(load, target, filter) : blacklist.run(target, filter);
                    if (round >= 0) {
                        report.addRound(target, results);
                    }
                } finally {
                    target.delete(filter);
                }
            }
        }
        System.out.printf(
                "n = %,d, P = %s, batches of %,d on %d connections, median of %d rounds%n",
                rules == 0 ? expected : rules, rate, batchSize, connections, rounds);
        report.print();
    }

    private Map<String, Load.Result> dedupRound(Load load, Target target, String filter) throws Exception {
        target.create(filter, expected, rate);
        Map<String, Load.Result> results = new LinkedHashMap<>();
        for (Work work : Work.values()) {
            Load.Result result = load.run(target, filter, work, 0, Math.toIntExact(expected / batchSize));
            work.verify(result.yes(), result.urls(), rate);
            results.put(work.label(), result);
        }
        return results;
    }
}
