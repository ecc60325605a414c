package dev.urlsieve.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** One member of a cluster. It keeps its folder and ports from one process to the next. */
public final class Member {
    public static final int HEAP_MEBIBYTES = 384;

    private final Path folder;
    private final int clusterPort = FreePorts.take(2);
    private final Host host;
    private final Client client;
    private final List<String> options = new ArrayList<>();
    private volatile ServiceProcess process;

    /** A member that isn't on loopback needs a key. */
    Member(Path folder, Host host, String key) {
        this.folder = folder;
        this.host = host;
        HostAndPort http = HostAndPort.fromParts(host.address(), FreePorts.take(1));
        client = new Client(() -> http, key == null ? Map.of() : Map.of("X-API-Key", key));
        if (key != null) {
            options.addAll(List.of("--server.address=" + host.address(), "--urlsieve.keys.admin=" + key));
        }
    }

    void configure(List<Member> joinThrough, List<String> moreOptions) {
        options.addAll(List.of(
                "-Xmx" + HEAP_MEBIBYTES + "m",
                "--server.port=" + client.port(),
                ServiceProcess.WITH_REDIS_PORT,
                "--urlsieve.cluster.address=" + address(),
                "--urlsieve.cluster.members="
                        + joinThrough.stream().map(Member::address).collect(joining(","))));
        options.addAll(moreOptions);
    }

    /** Returns without waiting for the service. */
    public void start() throws IOException {
        process = new ServiceProcess(
                host.launcher(),
                ServiceProcess.JAR,
                Files.createDirectories(folder),
                Map.of(),
                options.toArray(String[]::new));
    }

    public String address() {
        return host.address() + ":" + clusterPort;
    }

    public String dataPort() {
        return host.address() + ":" + (clusterPort + 1);
    }

    public Host host() {
        return host;
    }

    public Path dataFolder() {
        return folder.resolve("data");
    }

    public Client client() {
        return client;
    }

    /** The latest one. */
    public ServiceProcess process() {
        return process;
    }

    public boolean isAlive() {
        return process != null && process.handle().isAlive();
    }

    public Client.Reply readiness() {
        return client.get("/actuator/health/readiness");
    }

    public boolean isReady() {
        try {
            return readiness().status() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    /** The cluster as this member sees it. */
    public JsonNode view() {
        return client.get("/v1/cluster").expect(200).json();
    }

    public String id() {
        return view().get("self").asString();
    }

    public List<String> addressesSeen(boolean up) {
        return view().get("members")
                .valueStream()
                .filter(member -> member.get("up").asBoolean() == up)
                .map(member -> member.get("address").asString())
                .toList();
    }

    public double metric(String series) {
        return client.metric(series);
    }

    public void signal(String name) throws IOException {
        Programs.run("sh", "-c", "kill -" + name + " " + process.handle().pid());
    }

    /** As kill -9. */
    public void kill() {
        if (process != null) {
            process.kill();
        }
    }

    /** Leaves only the logs. */
    void discard() throws IOException {
        kill();
        FileSystemUtils.deleteRecursively(dataFolder());
    }

    @Override
    public String toString() {
        return address() + " (logs in " + folder + ")";
    }
}
