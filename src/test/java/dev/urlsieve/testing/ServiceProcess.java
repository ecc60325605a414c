package dev.urlsieve.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged jar as a process of its own, on a free port. */
public final class ServiceProcess implements AutoCloseable {
    /** Marks tests that need Linux, root or other programs. */
    public static final String E2E = "e2e";

    public static final String WITH_REDIS_PORT = "--urlsieve.resp.port=0";

    public static final Path JAR = Path.of("target", "urlsieve.jar").toAbsolutePath();
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Pattern PORT = Pattern.compile("(?:Jetty|Tomcat) started on port (\\d+)");
    private static final Pattern REDIS_PORT = Pattern.compile("The Redis port is (\\d+)\\R");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;

    /** Runs in {@code folder}. Options that begin with {@code --} go to the service, and the rest to the JVM. */
    public ServiceProcess(Path folder, Map<String, String> variables, String... options) throws IOException {
        this(JAR, folder, variables, options);
    }

    public ServiceProcess(Path jar, Path folder, Map<String, String> variables, String... options) throws IOException {
        this(List.of(), jar, folder, variables, options);
    }

    /** The launcher goes before the command, and must replace itself with it. */
    public ServiceProcess(
            List<String> launcher, Path jar, Path folder, Map<String, String> variables, String... options)
            throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.add(JAVA);
        // Set for tests, whose services start often and live briefly, and not for benchmarks.
        Optional.ofNullable(System.getProperty("quickStart")).ifPresent(command::add);
        List.of(options).stream().filter(it -> !it.startsWith("--")).forEach(command::add);
        command.addAll(List.of("-jar", jar.toAbsolutePath().toString()));
        if (Stream.of(options).noneMatch(it -> it.startsWith("--server.port="))) {
            command.add("--server.port=0");
        }
        List.of(options).stream().filter(it -> it.startsWith("--")).forEach(command::add);
        log = Files.createTempFile(folder, "service", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(variables);
        process = builder.start();
    }

    public static ServiceProcess start(Path folder, String... options) throws IOException {
        return new ServiceProcess(folder, Map.of(), options).awaitReady();
    }

    public ServiceProcess awaitReady() {
        Client client = client();
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> client.get("/actuator/health/readiness").status() == 200);
        return this;
    }

    public int port() {
        return portLoggedAs(PORT);
    }

    /** Of a service that was given {@link #WITH_REDIS_PORT}. */
    public int redisPort() {
        return portLoggedAs(REDIS_PORT);
    }

    private int portLoggedAs(Pattern line) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> !process.isAlive() || line.matcher(log()).find());
        Matcher port = line.matcher(log());
        if (!port.find()) {
            throw new IllegalStateException("The service did not start:\n" + log());
        }
        return Integer.parseInt(port.group(1));
    }

    public Client client() {
        return new Client(port());
    }

    public String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Or was, when it died. */
    public boolean isWritingSnapshot() throws IOException {
        try (Stream<Path> filters = Files.list(log.resolveSibling("data/filters"))) {
            return filters.anyMatch(filter -> Files.exists(filter.resolve("snapshot.tmp")));
        }
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public int awaitExit() {
        return process.onExit()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    /** As kill -9. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        kill();
    }
}
