package dev.urlsieve.bench;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** urlsieve over HTTP: a single node, or a cluster whose members share the connections. */
record HttpTarget(List<Node> members, HttpForm form) implements Target {
    /** Every benchmark's service asks for it, as one on a network would. */
    static final String KEY = "benchmark";

    static final String KEY_OPTION = "--urlsieve.keys.admin=" + KEY;

    private static final String SENT_BYTES = "urlsieve_cluster_sent_bytes_total";

    private static final Duration LOOK = Duration.ofMillis(100);

    record Node(int port, ProcessHandle process) {
        Node(ServiceProcess service) {
            this(service.port(), service.handle());
        }

        Client client() {
            return new Client(port).with("X-API-Key", KEY);
        }
    }

    HttpTarget(ServiceProcess service) {
        this(List.of(new Node(service)), HttpForm.TEXT);
    }

    HttpTarget as(HttpForm other) {
        return new HttpTarget(members, other);
    }

    Client client() {
        return members.get(0).client();
    }

    @Override
    public Wire connect(int connection) throws IOException {
        return new Wire(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), members.get(connection % members.size()).port));
    }

    @Override
    public Duration cpuTime() {
        return members.stream()
                .map(member -> member.process.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public long bytesBetweenMembers() {
        return members.size() == 1
                ? 0
                : members.stream().mapToLong(HttpTarget::sentBytes).sum();
    }

    private static long sentBytes(Node member) {
        return member.client()
                .get("/actuator/prometheus")
                .expect(200)
                .text()
                .lines()
                .filter(line -> line.startsWith(SENT_BYTES))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(Long::sum)
                .orElseThrow(() -> new IllegalStateException("A member doesn't publish " + SENT_BYTES));
    }

    @Override
    public void awaitQuiet() {
        Stopwatch waiting = Stopwatch.createStarted();
        Duration before;
        do {
            before = cpuTime();
            Uninterruptibles.sleepUninterruptibly(LOOK);
        } while (cpuTime().minus(before).compareTo(LOOK.dividedBy(5)) > 0
                && waiting.elapsed().toSeconds() < 10);
    }

    @Override
    public void create(String filter, long expected, double rate) {
        client().create(filter, "{\"expectedInsertions\": " + expected + ", \"falsePositiveRate\": " + rate + "}")
                .expect(201);
    }

    @Override
    public void delete(String filter) {
        client().delete(filter).expect(204);
    }

    @Override
    public String request(String filter, Work work, List<String> urls) {
        return form.request(filter, work, urls, "X-API-Key: " + KEY + "\r\n");
    }

    @Override
    public int readYesCount(Wire wire, int answers) throws IOException {
        return form.readYesCount(wire, answers);
    }
}
