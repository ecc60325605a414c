package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The wall clock is stepped under the running service, by libfaketime. */
@Tag(ServiceProcess.E2E)
class ClockStepIT {
    private static final List<String> URL = List.of("a.example");

    @TempDir
    Path folder;

    @Test
    void aStepNeitherErasesNorFreezesAnything() throws IOException {
        stepTo("+0");
        try (ServiceProcess service = start()) {
            Client client = service.client();
            client.create("week", "{\"expectedInsertions\": 100, \"ttl\": \"7d\"}")
                    .expect(201);
            client.create("brief", "{\"expectedInsertions\": 100, \"ttl\": \"2s\"}")
                    .expect(201);
            Client keyed = client.with("Idempotency-Key", "one");
            keyed.answers("week", "add", URL);
            client.answers("blacklist", "add?ttl=1h", URL);

            stepTo("+30d");
            await().until(() -> wallClock(client).isAfter(Instant.now().plus(Duration.ofDays(29))));
            assertThat(client.answers("brief", "add", URL)).isEqualTo("1");
            assertThat(client.answers("week", "check", URL)).isEqualTo("1");
            assertThat(client.answers("blacklist", "check", URL)).isEqualTo("1");
            assertThat(keyed.answers("week", "add", URL)).isEqualTo("1");

            stepTo("+0");
            await().until(() -> client.answers("brief", "check", URL).equals("0"));
        }
    }

    @Test
    void aClockThatWasBehindAtTheStartAndIsPutRightErasesNothingAtTheNext() throws IOException {
        stepTo("-30d");
        try (ServiceProcess service = start()) {
            service.client()
                    .create("week", "{\"expectedInsertions\": 100, \"ttl\": \"7d\"}")
                    .expect(201);
            stepTo("+0");
            await().until(() -> service.log().contains("clock-lag"));
            service.client().answers("week", "add", URL);
        }

        try (ServiceProcess service = ServiceProcess.start(folder)) {
            assertThat(service.client().answers("week", "check", URL)).isEqualTo("1");
        }
    }

    @Test
    void whatWasStoredAfterAStartWithTheClockAheadStillExpires() throws IOException {
        stepTo("+30d");
        try (ServiceProcess service = start()) {
            service.client()
                    .create("brief", "{\"expectedInsertions\": 100, \"ttl\": \"8s\"}")
                    .expect(201);
            service.client().answers("brief", "add", URL);
        }

        try (ServiceProcess service = ServiceProcess.start(folder)) {
            assertThat(service.client().answers("brief", "check", URL)).isEqualTo("1");
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> service.client().answers("brief", "check", URL).equals("0"));
        }
    }

    private ServiceProcess start() throws IOException {
        String library =
                Programs.run("faketime", "-m", "now", "printenv", "LD_PRELOAD").strip();
        return new ServiceProcess(
                        folder,
                        Map.of(
                                "LD_PRELOAD",
                                library,
                                "FAKETIME_TIMESTAMP_FILE",
                                folder.resolve("clock").toString(),
                                "FAKETIME_CACHE_DURATION",
                                "1",
                                "FAKETIME_DONT_FAKE_MONOTONIC",
                                "1",
                                "FAKETIME_FORCE_MONOTONIC_FIX",
                                "0"))
                .awaitReady();
    }

    private void stepTo(String offset) throws IOException {
        Files.writeString(folder.resolve("clock"), offset + "\n");
    }

    private static Instant wallClock(Client client) {
        return DateTimeFormatter.RFC_1123_DATE_TIME.parse(
                client.get("/v1/filters").headers().firstValue("Date").orElseThrow(), Instant::from);
    }
}
