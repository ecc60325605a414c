package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A connection to the Redis port that sends and shows exact bytes, one character for each. */
public final class RawRedis implements Closeable {
    public final Socket socket;

    private final BufferedReader in;

    public RawRedis(int port) throws IOException {
        this(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    public RawRedis(InetSocketAddress address) throws IOException {
        socket = new Socket(address.getAddress(), address.getPort());
        socket.setSoTimeout(60_000);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    }

    public static String command(String... words) {
        return Stream.of(words)
                .map(word -> "$" + word.length() + "\r\n" + word + "\r\n")
                .collect(Collectors.joining("", "*" + words.length + "\r\n", ""));
    }

    public void send(String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    /** Null once the server has closed. */
    public String line() throws IOException {
        return in.readLine();
    }

    /** Pipelines commands that have "; " between them. The replies' lines have spaces between them. */
    public void expect(String commands, String replies) throws IOException {
        assertThat(ask(commands)).as(commands).isEqualTo(replies);
    }

    public String ask(String commands) throws IOException {
        send(Stream.of(commands.split("; ", -1))
                        .map(it -> command(it.split(" ", -1)))
                        .collect(Collectors.joining())
                + command("ECHO", "end"));
        List<String> lines = new ArrayList<>();
        for (String line = line(); !"end".equals(line); line = line()) {
            assertThat(line).as("the line after %s", lines).isNotNull();
            lines.add(line);
        }
        return String.join(" ", lines.subList(0, lines.size() - 1));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
