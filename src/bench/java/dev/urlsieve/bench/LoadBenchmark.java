package dev.urlsieve.bench;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.net.HostAndPort;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Starts the packaged jar with a key and the Redis port, and times each way in.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class LoadBenchmark implements Callable<Integer> {
    private static final int REDIS_PORT = 6379;

    @Option(names = "--peer", description = "host:port of a server with the BF.* commands")
    private String peerAddress;

    @Option(names = "--list", description = "A file of real URLs, one a line")
    private Path list;

    @Option(names = "--feeds", split = ",", description = "Published blocklists, to load beside a million plain rules")
    private List<Path> feeds = new ArrayList<>();

    @Option(names = "--earlier-jar", description = "Another build of urlsieve, to compare with")
    private Path earlierJar;

    @Option(names = "--rows", description = "A regular expression for the names of the rows to run")
    private Pattern wanted = Pattern.compile(".*");

    @Option(names = "--n", split = ",", description = "Expected insertions")
    private long[] sizes = {10_000_000};

    @Option(names = "--rate", split = ",", description = "False-positive rates")
    private double[] rates = {0.001};

    @Option(names = "--warm-up", description = "Rounds that don't count")
    private int warmUpRounds = 3;

    @Option(names = "--rounds")
    private int rounds = 5;

    @Option(names = "--service-option", description = "A JVM option or --setting for the service")
    private List<String> serviceOptions = new ArrayList<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new LoadBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target"), "load").toAbsolutePath();
        serviceOptions.addAll(List.of(HttpTarget.KEY_OPTION, ServiceProcess.WITH_REDIS_PORT));
        String[] options = serviceOptions.toArray(String[]::new);
        try (ServiceProcess service = ServiceProcess.start(folder, options);
                ServiceProcess earlier = startEarlier(folder, options);
                LocalCluster cluster = new LocalCluster(folder, options)) {
            HttpTarget http = new HttpTarget(service);
            RespTarget port = redisPortOf(service, http);
            RespTarget peer = peer();

            new Rows(http, port, peer, sizes[0], rates[0]).warmUp();
            if (earlier != null) {
                rowsOf(earlier, sizes[0], rates[0]).warmUp();
            }
            Report.printHead();
            for (long expected : sizes) {
                for (double rate : rates) {
                    try (Rows rows = new Rows(http, port, peer, expected, rate);
                            Rows before = earlier == null ? null : rowsOf(earlier, expected, rate)) {
                        String size = Report.shortened((double) expected) + ", " + rate;
                        run(peer == null ? List.of() : rows.besideThePeer(list, folder), size);
                        run(rows.besideOurselves(folder, cluster), size);
                        run(feeds.isEmpty() ? List.of() : List.of(rows.withFeeds(feeds, list)), size);
                        run(before == null ? List.of() : rows.besideAnEarlierJar(before, list), size);
                    }
                }
            }
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        return 0;
    }

    private ServiceProcess startEarlier(Path folder, String[] options) throws IOException {
        return earlierJar == null
                ? null
                : new ServiceProcess(earlierJar, Files.createDirectory(folder.resolve("earlier")), Map.of(), options)
                        .awaitReady();
    }

    private static Rows rowsOf(ServiceProcess service, long expected, double rate) {
        HttpTarget http = new HttpTarget(service);
        return new Rows(http, redisPortOf(service, http), null, expected, rate);
    }

    private static RespTarget redisPortOf(ServiceProcess service, HttpTarget http) {
        return new RespTarget(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), service.redisPort()), http, false);
    }

    private RespTarget peer() {
        if (peerAddress == null) {
            return null;
        }
        HostAndPort address = HostAndPort.fromString(peerAddress).withDefaultPort(REDIS_PORT);
        RespTarget peer = new RespTarget(new InetSocketAddress(address.getHost(), address.getPort()), null, false);
        System.out.printf("Java %d. The peer has %s.%n%n", Runtime.version().feature(), peer.durability());
        return peer;
    }

    private void run(List<Rows.Row> rows, String size) throws Exception {
        for (Rows.Row row : rows) {
            if (wanted.matcher(row.name()).matches()) {
                compare(row, size);
            }
        }
    }

    private void compare(Rows.Row row, String size) throws Exception {
        try (Side ours = row.ours().call();
                Side theirs = row.theirs().call()) {
            ListMultimap<Side, Map<String, Pass>> results = ArrayListMultimap.create();
            for (int round = -warmUpRounds - row.moreWarmUp(); round < rounds; round++) {
                // Whichever goes second may meet the other's leftover work, so they take turns.
                for (Side side : round % 2 == 0 ? List.of(ours, theirs) : List.of(theirs, ours)) {
                    Map<String, Pass> passes = side.round();
                    if (round >= 0) {
                        results.put(side, passes);
                    }
                }
            }
            Report.print(size, row.name(), row.beside(), results.get(ours), results.get(theirs));
        }
    }
}
