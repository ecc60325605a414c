package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LifecycleIT {
    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There is no SIGTERM to send")
    void aRequestUnderWayAtShutdownIsFinishedAndKept() throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder, "--urlsieve.fsync=interval");
                RawRequest request = new RawRequest(
                        service.port(),
                        "POST /v1/filters/seen/add",
                        "Host: localhost",
                        "Content-Type: text/plain",
                        "Content-Length: 9",
                        "Expect: 100-continue")) {
            assertThat(request.statusLine()).isEqualTo("HTTP/1.1 100");

            service.handle().destroy();
            await().until(() -> service.log().contains("Commencing graceful shutdown"));
            request.send("a.example");

            assertThat(request.reply()).contains("\"added\":1");
            service.awaitExit();
            assertThat(service.log()).doesNotContain("ERROR", "WARN");
        }
        try (ServiceProcess service = ServiceProcess.start(folder, "--urlsieve.filters.seen.sample-size=5")) {
            assertThat(service.client().answers("seen", "check", List.of("a.example")))
                    .isEqualTo("1");
            assertThat(service.log()).contains("'seen' keeps the settings it was created with");
        }
    }

    @Test
    void aSecondProcessOnTheFolderIsRefused() throws IOException {
        try (ServiceProcess first = ServiceProcess.start(folder);
                ServiceProcess second = new ServiceProcess(folder, Map.of())) {
            assertThat(second.awaitExit()).isNotZero();
            assertThat(second.log()).contains("Another process is using the data folder");
            first.client().answers("seen", "add", List.of("a.example"));
        }
    }

    @Test
    void aDamagedFilterAnswers503UntilItIsDeletedAndRestored() throws IOException {
        byte[] backup;
        try (ServiceProcess service = ServiceProcess.start(folder)) {
            service.client().answers("seen", "add", List.of("a.example"));
            backup = service.client().get("/v1/filters/seen/backup").bytes();
            service.client().delete("blacklist").expect(204);
        }
        Path definition;
        try (Stream<Path> filters = Files.list(folder.resolve("data/filters"))) {
            definition = filters.findFirst().orElseThrow().resolve("definition");
        }
        Files.writeString(definition, "damaged");

        try (ServiceProcess service = ServiceProcess.start(folder)) {
            Client client = service.client();
            assertThat(client.checkOne("seen", "a.example").expect(503).detail())
                    .contains(definition.getParent().getFileName().toString(), "definition");
            client.create("seen", "{}").expect(503);
            client.create("blacklist", "{\"kind\": \"blacklist\"}").expect(201);
            client.checkOne("blacklist", "a.example").expect(200);
            assertThat(client.get("/v1/filters").json().get("unavailable")).hasSize(1);
            assertThat(client.get("/actuator/prometheus").text()).contains("urlsieve_unavailable_filters 1.0");

            client.delete("seen").expect(204);
            client.send("POST", "/v1/filters/seen/restore", backup).expect(201);
            assertThat(client.answers("seen", "check", List.of("a.example"))).isEqualTo("1");
        }
    }
}
