package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A web server on loopback that answers as it is told, and remembers what it was asked. */
public final class LocalSite implements AutoCloseable {
    public record Request(URI target, Headers headers) {}

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile HttpHandler handler = status(404);

    public LocalSite() throws IOException {
        this(InetAddress.getLoopbackAddress());
    }

    public LocalSite(InetAddress loopback) throws IOException {
        server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            HttpHandler current = handler;
            requests.add(new Request(exchange.getRequestURI(), exchange.getRequestHeaders()));
            current.handle(exchange);
        });
        server.start();
    }

    /** Takes headers as names and values in turn. */
    public static HttpHandler status(int status, String... headers) {
        return exchange -> reply(exchange, status, new byte[0], headers);
    }

    public static HttpHandler page(String text, String... headers) {
        return page(text.getBytes(UTF_8), headers);
    }

    public static HttpHandler page(byte[] body, String... headers) {
        return exchange -> reply(exchange, 200, body, headers);
    }

    /** Promises more than {@code start}, and leaves the connection open. */
    public static HttpHandler stalling(String start) {
        return exchange -> {
            exchange.sendResponseHeaders(200, start.length() + 100L);
            exchange.getResponseBody().write(start.getBytes(UTF_8));
            exchange.getResponseBody().flush();
        };
    }

    public void answer(HttpHandler newHandler) {
        handler = newHandler;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String url(String target) {
        return "http://127.0.0.1:" + port() + target;
    }

    public List<Request> requests() {
        return requests;
    }

    public Request lastRequest() {
        return requests.get(requests.size() - 1);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static void reply(HttpExchange exchange, int status, byte[] body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
