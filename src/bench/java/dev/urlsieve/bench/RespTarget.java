package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import dev.urlsieve.testing.RawRedis;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Any server that has the BF.* commands.
 *
 * @param ours the same service over HTTP, or null for a peer
 * @param oneByOne whether a batch is a pipeline of BF.ADD or BF.EXISTS, and not one BF.MADD or BF.MEXISTS
 */
record RespTarget(InetSocketAddress address, HttpTarget ours, boolean oneByOne) implements Target {
    private static final Pattern CPU_SECONDS = Pattern.compile("used_cpu_(?:sys|user)(?:_children)?:([\\d.]+)");

    RespTarget pipelined() {
        return new RespTarget(address, ours, true);
    }

    @Override
    public Wire connect(int connection) throws IOException {
        Wire wire = new Wire(address);
        if (ours != null) {
            expect(wire, "+OK", "AUTH", HttpTarget.KEY);
        }
        return wire;
    }

    @Override
    public Duration cpuTime() {
        if (ours != null) {
            return ours.cpuTime();
        }
        double seconds = CPU_SECONDS
                .matcher(ask("INFO", "cpu"))
                .results()
                .mapToDouble(it -> Double.parseDouble(it.group(1)))
                .sum();
        return Duration.ofNanos((long) (seconds * 1e9));
    }

    @Override
    public void awaitQuiet() {
        if (ours != null) {
            ours.awaitQuiet();
        } else {
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> !ask("INFO", "persistence").contains("aof_rewrite_in_progress:1"));
        }
    }

    /** What a peer promises about an acknowledged write. */
    String durability() {
        return ask("CONFIG", "GET", "appendonly") + ", " + ask("CONFIG", "GET", "appendfsync");
    }

    @Override
    public void create(String filter, long expected, double rate) throws IOException {
        try (Wire wire = connect(0)) {
            expect(
                    wire,
                    "+OK",
                    "BF.RESERVE",
                    filter,
                    BigDecimal.valueOf(rate).toPlainString(),
                    String.valueOf(expected));
        }
    }

    @Override
    public void delete(String filter) throws IOException {
        try (Wire wire = connect(0)) {
            expect(wire, ":1", "DEL", filter);
        }
    }

    @Override
    public String request(String filter, Work work, List<String> urls) {
        String verb = (oneByOne ? "BF." : "BF.M") + (work == Work.ADD ? "ADD" : "EXISTS");
        return Lists.partition(urls, oneByOne ? 1 : urls.size()).stream()
                .map(items ->
                        Stream.concat(Stream.of(verb, filter), items.stream()).toArray(String[]::new))
                .map(RawRedis::command)
                .collect(Collectors.joining());
    }

    @Override
    public int readYesCount(Wire wire, int answers) throws IOException {
        if (!oneByOne) {
            expectLine(wire, "*" + answers);
        }
        return wire.countOnes(answers, ":1\r\n".length(), 1);
    }

    /** The reply's text, without its framing. */
    String ask(String... words) {
        try (RawRedis redis = new RawRedis(address)) {
            return redis.ask(String.join(" ", words)).replaceAll("[*$]\\d+ ", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void expect(Wire wire, String expected, String... words) throws IOException {
        wire.send(ISO_8859_1.encode(RawRedis.command(words)));
        expectLine(wire, expected);
    }

    private static void expectLine(Wire wire, String expected) throws IOException {
        String line = wire.readLine();
        if (!line.equals(expected)) {
            throw new IOException("Unexpected reply: " + line);
        }
    }
}
