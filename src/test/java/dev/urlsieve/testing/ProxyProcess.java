package dev.urlsieve.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real reverse proxy, on its files from integrations/ with only the ports and the key changed. */
public final class ProxyProcess implements AutoCloseable {
    private static final Pattern PLACEHOLDER = Pattern.compile(":8000|:8080|:3000|YOUR_READ_KEY");
    private static final Map<String, List<String>> COMMANDS = Map.of(
            "nginx", List.of("nginx", "-p", ".", "-c", "main.conf", "-e", "stderr"),
            "caddy", List.of("caddy", "run", "--config", "Caddyfile"),
            "traefik", List.of("traefik", "--configFile=traefik.yml"));

    /** Stands in for the system's nginx.conf, and keeps every file in the test's folder. */
    private static final String NGINX_MAIN = """
            daemon off;
            master_process off;
            pid nginx.pid;
            events {}
            http {
                access_log off;
                client_body_temp_path body;
                proxy_temp_path proxy;
                include urlsieve.conf;
            }
            """;

    private final int port;
    private final Process process;
    private final Path log;

    public ProxyProcess(String name, Path folder, int servicePort, int sitePort, String key) throws IOException {
        this(name, folder, servicePort, sitePort, key, UnaryOperator.identity());
    }

    public ProxyProcess(String name, Path folder, int servicePort, int sitePort, String key, UnaryOperator<String> edit)
            throws IOException {
        port = FreePorts.take(1);
        Map<String, String> values =
                Map.of(":8000", ":" + port, ":8080", ":" + servicePort, ":3000", ":" + sitePort, "YOUR_READ_KEY", key);
        try (Stream<Path> files = Files.list(Path.of("integrations", name))) {
            for (Path file : files.toList()) {
                String text = PLACEHOLDER.matcher(Files.readString(file)).replaceAll(it -> values.get(it.group()));
                // The site allows larger uploads than nginx does by default.
                text = text.replace("location / {", "location / { client_max_body_size 50m;");
                Files.writeString(folder.resolve(file.getFileName()), edit.apply(text));
            }
        }
        Files.writeString(folder.resolve("main.conf"), NGINX_MAIN);
        log = folder.resolve("proxy.log");
        ProcessBuilder builder = new ProcessBuilder(COMMANDS.get(name))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(Map.of("XDG_CONFIG_HOME", folder.toString(), "XDG_DATA_HOME", folder.toString()));
        process = builder.start();
    }

    /** Traefik listens before it has its routes, and answers 404 meanwhile. */
    public void awaitRoutes() throws IOException {
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> !process.isAlive()
                        || !RawRequest.exchange(port, "GET /", "Host: site.example")
                                .startsWith("HTTP/1.1 404"));
        if (!process.isAlive()) {
            throw new IllegalStateException("The proxy did not start:\n" + Files.readString(log));
        }
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().orTimeout(1, TimeUnit.MINUTES).join();
    }
}
