package dev.urlsieve.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Any server that has the BF.* commands. */
record RespTarget(InetSocketAddress address) implements Target {
    @Override
    public InetSocketAddress address(int connection) {
        return address;
    }

    @Override
    public String describe() throws IOException {
        return "BF.* server with appendonly %s, appendfsync %s".formatted(config("appendonly"), config("appendfsync"));
    }

    @Override
    public void create(String filter, long expected, double rate) throws IOException {
        expect("+OK", "BF.RESERVE", filter, BigDecimal.valueOf(rate).toPlainString(), String.valueOf(expected));
    }

    @Override
    public void delete(String filter) throws IOException {
        expect(":1", "DEL", filter);
    }

    @Override
    public String request(String filter, Work work, List<String> urls) {
        return command(Stream.concat(Stream.of(work == Work.ADD ? "BF.MADD" : "BF.MEXISTS", filter), urls.stream())
                .toArray(String[]::new));
    }

    @Override
    public int readYesCount(Wire wire, int answers) throws IOException {
        String header = wire.readLine();
        if (!header.equals("*" + answers)) {
            throw new IOException("Unexpected reply: " + header);
        }
        return wire.countOnes(answers, ":1\r\n".length(), 1);
    }

    private String config(String name) throws IOException {
        try (Wire wire = new Wire(address)) {
            wire.send(command("CONFIG", "GET", name));
            if (!wire.readLine().equals("*2")) {
                return "unknown";
            }
            // The name's length, the name, and the value's length.
            for (int skipped = 0; skipped < 3; skipped++) {
                wire.readLine();
            }
            return wire.readLine();
        }
    }

    private void expect(String expected, String... words) throws IOException {
        try (Wire wire = new Wire(address)) {
            wire.send(command(words));
            String reply = wire.readLine();
            if (!reply.equals(expected)) {
                throw new IOException(words[0] + " answered " + reply);
            }
        }
    }

    private static String command(String... words) {
        return Stream.of(words)
                .map(word -> "$" + word.length() + "\r\n" + word + "\r\n")
                .collect(Collectors.joining("", "*" + words.length + "\r\n", ""));
    }
}
