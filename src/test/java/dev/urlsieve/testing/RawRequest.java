package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** A request that no client library would send: with any Host, malformed, or unfinished. */
public final class RawRequest implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 90_000;

    private final Socket socket;

    public RawRequest(int port, String requestLine, String... headers) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(PATIENCE_MILLIS);
        send(requestLine + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
    }

    public static String exchange(int port, String requestLine, String... headers) throws IOException {
        try (RawRequest request = new RawRequest(port, requestLine, headers)) {
            return request.reply();
        }
    }

    public void send(String text) throws IOException {
        send(text.getBytes(UTF_8));
    }

    public void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    public boolean hasReply() throws IOException {
        return socket.getInputStream().available() > 0;
    }

    /** Waits for the first bytes of a reply only. */
    public String statusLine() throws IOException {
        return new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8);
    }

    public String reply() throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
