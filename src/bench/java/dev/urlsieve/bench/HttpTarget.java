package dev.urlsieve.bench;

import dev.urlsieve.testing.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** urlsieve, with text batches over HTTP: a single node, or a cluster whose members share the connections. */
record HttpTarget(List<Client> members) implements Target {
    private static final String SENT_BYTES = "urlsieve_cluster_sent_bytes_total";

    HttpTarget(Client node) {
        this(List.of(node));
    }

    Client client() {
        return members.get(0);
    }

    @Override
    public InetSocketAddress address(int connection) {
        return new InetSocketAddress(
                InetAddress.getLoopbackAddress(),
                members.get(connection % members.size()).port());
    }

    @Override
    public long bytesBetweenMembers() {
        return members.size() == 1
                ? 0
                : members.stream().mapToLong(HttpTarget::sentBytes).sum();
    }

    private static long sentBytes(Client member) {
        return member.get("/actuator/prometheus")
                .expect(200)
                .text()
                .lines()
                .filter(line -> line.startsWith(SENT_BYTES))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(Long::sum)
                .orElseThrow(() -> new IllegalStateException("A member doesn't publish " + SENT_BYTES));
    }

    @Override
    public String describe() {
        String what = members.size() == 1 ? "urlsieve" : "A cluster of " + members.size();
        return what + " over HTTP, on Java " + Runtime.version().feature();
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
        String body = String.join("\n", urls) + "\n";
        return String.join(
                "\r\n",
                "POST /v1/filters/" + filter + (work == Work.ADD ? "/add" : "/check") + " HTTP/1.1",
                "Host: 127.0.0.1",
                "Content-Type: text/plain",
                "Accept: text/plain",
                "Content-Length: " + body.length(),
                "",
                body);
    }

    @Override
    public int readYesCount(Wire wire, int answers) throws IOException {
        String status = wire.readLine();
        boolean rightLength = false;
        for (String header = wire.readLine(); !header.isEmpty(); header = wire.readLine()) {
            rightLength |= header.equals("Content-Length: " + 2 * answers);
        }
        if (!status.startsWith("HTTP/1.1 200") || !rightLength) {
            throw new IOException("Unexpected reply: " + status);
        }
        return wire.countOnes(answers, "1\n".length(), 0);
    }
}
