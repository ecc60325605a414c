package dev.urlsieve.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A real Prometheus, on the files from integrations/ with only the targets and the intervals changed. */
final class PrometheusProcess implements AutoCloseable {
    static final Path FILES = Path.of("integrations", "prometheus");

    private static final Pattern PORT = Pattern.compile("msg=\"Listening on\" address=127.0.0.1:(\\d+)");

    private final Process process;
    private final Path log;

    PrometheusProcess(Path folder, List<Integer> ports, String key) throws IOException {
        log = folder.resolve("prometheus.log");
        process = new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + configure(folder, ports, key),
                        "--storage.tsdb.path=" + folder.resolve("tsdb"),
                        "--web.listen-address=127.0.0.1:0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Returns the configuration file. */
    static Path configure(Path folder, List<Integer> ports, String key) throws IOException {
        Files.copy(FILES.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        Files.writeString(folder.resolve("urlsieve.key"), key + "\n");
        String targets =
                ports.stream().map(port -> "\"127.0.0.1:" + port + "\"").collect(joining(", "));
        String config = Files.readString(FILES.resolve("prometheus.yml"))
                .replace("\"127.0.0.1:8080\"", targets)
                .replace("15s", "2s");
        return Files.writeString(folder.resolve("prometheus.yml"), config);
    }

    /** Fails if the query doesn't parse. */
    List<JsonNode> query(String query) {
        return get("query?query=" + URLEncoder.encode(query, UTF_8))
                .get("result")
                .valueStream()
                .toList();
    }

    List<Double> values(String query) {
        return query(query).stream()
                .map(sample -> Double.valueOf(sample.at("/value/1").asString()))
                .toList();
    }

    List<JsonNode> rules() {
        return get("rules").at("/groups/0/rules").valueStream().toList();
    }

    /** The labels of each alert whose condition holds, for however short a time. */
    List<JsonNode> alerts() {
        return get("alerts").get("alerts").findValues("labels");
    }

    private JsonNode get(String call) {
        ClusterProcesses.EVENTUALLY.until(() -> !process.isAlive() || log().contains("Server is ready"));
        Matcher port = PORT.matcher(log());
        if (!process.isAlive() || !port.find()) {
            throw new IllegalStateException("Prometheus is not running:\n" + log());
        }
        return new Client(Integer.parseInt(port.group(1)))
                .get("/api/v1/" + call)
                .expect(200)
                .json()
                .get("data");
    }

    private String log() {
        return new String(TestFiles.bytes(log), UTF_8);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().orTimeout(1, TimeUnit.MINUTES).join();
    }
}
