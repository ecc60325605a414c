package dev.urlsieve.bench;

import dev.urlsieve.testing.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** urlsieve, with text batches over HTTP. */
record HttpTarget(Client client) implements Target {
    @Override
    public InetSocketAddress address() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), client.port());
    }

    @Override
    public String describe() {
        return "urlsieve over HTTP, on Java " + Runtime.version().feature();
    }

    @Override
    public void create(String filter, long expected, double rate) {
        client.create(filter, "{\"expectedInsertions\": " + expected + ", \"falsePositiveRate\": " + rate + "}")
                .expect(201);
    }

    @Override
    public void delete(String filter) {
        client.delete(filter).expect(204);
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
