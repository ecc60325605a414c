package dev.urlsieve;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.RawRedis;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real failures from the kernel: a small file system that fills up, and syncs that strace turns into errors. */
@Tag(ServiceProcess.E2E)
class FailingDiskIT {
    private static final int BATCH = 1_000;

    @TempDir
    Path folder;

    private int accepted;

    @ParameterizedTest
    @ValueSource(strings = {"seen", "blacklist"})
    void withTheDiskFull(String filter) throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Programs.run("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", data.toString());
        try {
            try (ServiceProcess service = ServiceProcess.start(folder)) {
                Path ballast = Files.write(data.resolve("ballast"), new byte[3 << 20]);
                addUntilRefused(service.client(), filter, 507);
                Files.delete(ballast);
                recover(service.client(), filter);
            }
            verifyAfterRestart(filter);
        } finally {
            Programs.run("umount", data.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"seen", "blacklist"})
    void withSyncsFailing(String filter) throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder, ServiceProcess.WITH_REDIS_PORT)) {
            Path trace = folder.resolve("strace.log");
            Process strace = new ProcessBuilder(
                            "strace",
                            "-f",
                            "-e",
                            "trace=fsync,fdatasync",
                            "-e",
                            "inject=fsync,fdatasync:error=EIO",
                            "-p",
                            String.valueOf(service.handle().pid()))
                    .redirectError(trace.toFile())
                    .start();
            try {
                await().until(() -> Files.readString(trace).contains("attached"));
                addUntilRefused(service.client(), filter, 503);
                try (RawRedis redis = new RawRedis(service.redisPort())) {
                    redis.send(
                            RawRedis.command("BF.ADD", filter, "after.example").repeat(2)
                                    + RawRedis.command("BF.EXISTS", filter, "after.example"));
                    assertThat(List.of(redis.line(), redis.line())).allMatch(it -> it.startsWith("-TRYAGAIN"));
                    assertThat(redis.line()).matches(":0|-TRYAGAIN.*");
                }
            } finally {
                strace.destroy();
                strace.onExit().join();
            }
            recover(service.client(), filter);
        }
        verifyAfterRestart(filter);
    }

    private void addUntilRefused(Client client, String filter, int status) {
        while (client.sendLines(filter, "add", batch(accepted)).status() == 200) {
            accepted++;
            assertThat(accepted).isLessThan(500);
        }
        client.sendLines(filter, "add", batch(accepted)).expect(status);
        assertOnlyAcceptedArePresent(client, filter);
        assertThat(client.get("/actuator/prometheus").text())
                .contains("urlsieve_storage_failing{filter=\"" + filter + "\"} 1.0");
    }

    private void recover(Client client, String filter) {
        await().until(() ->
                client.sendLines(filter, "add", List.of("after.example")).status() == 200);
    }

    private void verifyAfterRestart(String filter) throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder)) {
            assertOnlyAcceptedArePresent(service.client(), filter);
            assertThat(service.client().answers(filter, "check", List.of("after.example")))
                    .isEqualTo("1");
        }
    }

    private void assertOnlyAcceptedArePresent(Client client, String filter) {
        for (int number = 0; number <= accepted; number++) {
            assertThat(client.answers(filter, "check", batch(number)))
                    .isEqualTo((number < accepted ? "1" : "0").repeat(BATCH));
        }
    }

    private static List<String> batch(int number) {
        return numbered("disk", number * BATCH, (number + 1) * BATCH);
    }
}
