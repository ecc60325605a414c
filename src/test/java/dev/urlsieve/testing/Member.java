package dev.urlsieve.testing;

import static java.util.stream.Collectors.joining;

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
    private final Client client = new Client(FreePorts.take(1));
    private final List<String> options = new ArrayList<>();
    private ServiceProcess process;

    Member(Path folder) {
        this.folder = folder;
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
        process = new ServiceProcess(Files.createDirectories(folder), Map.of(), options.toArray(String[]::new));
    }

    public String address() {
        return "127.0.0.1:" + clusterPort;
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

    /** The value of one series, named with its labels. */
    public double metric(String series) {
        return client.get("/actuator/prometheus")
                .expect(200)
                .text()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findAny()
                .orElseThrow(() -> new AssertionError(this + " has no series " + series));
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
        FileSystemUtils.deleteRecursively(folder.resolve("data"));
    }

    @Override
    public String toString() {
        return address() + " (logs in " + folder + ")";
    }
}
