package dev.urlsieve.bench;

import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Three members on loopback, each a process of the packaged jar. Empty until started. */
final class LocalCluster implements AutoCloseable {
    private static final int SIZE = 3;
    private static final int PORTS_PER_MEMBER = 2;

    private final List<ServiceProcess> members = new ArrayList<>();

    /** Returns once every member is ready and no data is moving. */
    List<Client> start(Path folder, int firstPort, String... options) throws IOException {
        List<String> addresses = IntStream.range(0, SIZE)
                .mapToObj(member -> "127.0.0.1:" + (firstPort + member * PORTS_PER_MEMBER))
                .toList();
        for (String address : addresses) {
            String[] settings = {
                "--urlsieve.cluster.address=" + address, "--urlsieve.cluster.members=" + String.join(",", addresses)
            };
            Path home = Files.createTempDirectory(folder, "member");
            members.add(new ServiceProcess(home, Map.of(), ObjectArrays.concat(options, settings, String.class)));
        }
        List<Client> clients =
                members.stream().map(member -> member.awaitReady().client()).toList();
        await().atMost(Duration.ofMinutes(2)).until(() -> clients.stream().allMatch(LocalCluster::isSettled));
        return clients;
    }

    private static boolean isSettled(Client member) {
        return member.get("/v1/cluster").json().path("settled").asBoolean(false);
    }

    @Override
    public void close() {
        members.forEach(ServiceProcess::close);
    }
}
