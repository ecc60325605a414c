package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A thread-safe client of a service, which sends bytes and headers exactly as given. */
public record Client(Supplier<HostAndPort> servers, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
    public record Reply(int status, HttpHeaders headers, byte[] bytes) {
        public String text() {
            return new String(bytes, UTF_8);
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(bytes);
        }

        public String detail() {
            return json().path("detail").asString();
        }

        public Reply expect(int expected) {
            if (status != expected) {
                throw new AssertionError("Expected status " + expected + " but got " + status + ": " + text());
            }
            return this;
        }
    }

    public Client(int port) {
        this(() -> HostAndPort.fromParts("127.0.0.1", port), Map.of());
    }

    /** Where the next request goes. */
    public int port() {
        return servers.get().getPort();
    }

    public Client with(String header, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new Client(servers, more);
    }

    public Reply get(String path) {
        return send("GET", path, new byte[0]);
    }

    public Reply create(String filter, String settings) {
        return sendJson("PUT", "/v1/filters/" + filter, settings);
    }

    public Reply delete(String filter) {
        return send("DELETE", "/v1/filters/" + filter, new byte[0]);
    }

    public JsonNode stats(String filter) {
        return get("/v1/filters/" + filter + "/stats").expect(200).json();
    }

    /** The value of one series, named with its labels. */
    public double metric(String series) {
        return get("/actuator/prometheus")
                .expect(200)
                .text()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findAny()
                .orElseThrow(() -> new AssertionError("There is no series " + series));
    }

    public Reply checkOne(String filter, String url) {
        return get("/v1/filters/" + filter + "/check?url=" + URLEncoder.encode(url, UTF_8));
    }

    /** Sends a text batch and asks for a text reply. */
    public Reply sendLines(String filter, String call, List<String> urls) {
        return with("Content-Type", "text/plain")
                .with("Accept", "text/plain")
                .send(
                        "POST",
                        "/v1/filters/" + filter + "/" + call,
                        String.join("\n", urls).getBytes(UTF_8));
    }

    /** The answers to a text batch, one character each. */
    public String answers(String filter, String call, List<String> urls) {
        return sendLines(filter, call, urls).expect(200).text().replace("\n", "");
    }

    public Reply importFile(String filter, byte[] file) {
        return send("POST", "/v1/filters/" + filter + "/import", file);
    }

    public Reply putSource(String filter, String source, byte[] feed) {
        return send("PUT", "/v1/filters/" + filter + "/sources/" + source, feed);
    }

    public Reply sendJson(String method, String path, String json) {
        return with("Content-Type", "application/json").send(method, path, json.getBytes(UTF_8));
    }

    public Reply send(String method, String path, byte[] body) {
        return send(method, path, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    public Reply send(String method, String path, HttpRequest.BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + servers.get() + path))
                .timeout(Duration.ofMinutes(5))
                .method(method, body);
        headers.forEach(request::header);
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
