package dev.urlsieve.bench;

import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import dev.urlsieve.testing.FreePorts;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three members on loopback, each a process of the packaged jar. They start when they are first asked for. */
final class LocalCluster implements AutoCloseable {
    private static final int SIZE = 3;
    private static final int PORTS_PER_MEMBER = 2;

    private final List<ServiceProcess> members = new ArrayList<>();
    private final Path folder;
    private final String[] options;

    LocalCluster(Path folder, String[] options) {
        this.folder = folder;
        this.options = options;
    }

    /** Returns once every member is ready and no data is moving. */
    HttpTarget started() throws IOException {
        if (members.isEmpty()) {
            start();
        }
        List<HttpTarget.Node> nodes = members.stream()
                .map(member -> new HttpTarget.Node(member.awaitReady()))
                .toList();
        await().atMost(Duration.ofMinutes(2)).until(() -> nodes.stream().allMatch(LocalCluster::isSettled));
        return new HttpTarget(nodes, HttpForm.TEXT);
    }

    private void start() throws IOException {
        List<String> addresses = Stream.generate(() -> "127.0.0.1:" + FreePorts.take(PORTS_PER_MEMBER))
                .limit(SIZE)
                .toList();
        for (String address : addresses) {
            String[] settings = {
                "--urlsieve.cluster.address=" + address, "--urlsieve.cluster.members=" + String.join(",", addresses)
            };
            Path home = Files.createTempDirectory(folder, "member");
            members.add(new ServiceProcess(home, Map.of(), ObjectArrays.concat(options, settings, String.class)));
        }
    }

    private static boolean isSettled(HttpTarget.Node member) {
        return member.client().get("/v1/cluster").json().path("settled").asBoolean(false);
    }

    @Override
    public void close() {
        members.forEach(ServiceProcess::close);
    }
}
