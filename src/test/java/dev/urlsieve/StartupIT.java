package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StartupIT {
    @TempDir
    Path folder;

    @Test
    void takesSettingsFromFlagsVariablesAndAFile() throws IOException {
        Files.writeString(folder.resolve("application.yml"), "urlsieve.filters:\n  \"[Crawl.1]\": {sample-size: 7}\n");
        Map<String, String> variables = Map.of(
                "URLSIEVE_LIMITS_BATCH_URLS",
                "2",
                "URLSIEVE_FILTERS_SEEN_EXPECTEDINSERTIONS",
                "500",
                "URLSIEVE_FILTERS_SEEN_DROPPARAMS",
                "utm_*,gclid",
                "URLSIEVE_SERVICE_HOST",
                "set-by-kubernetes",
                "URLSIEVE_RESP_PORT",
                "tcp://10.0.0.1:6379",
                "URLSIEVE_RESP_SERVICE_PORT",
                "6379",
                "URLSIEVE_RESP_PORT_6379_TCP_ADDR",
                "10.0.0.1");
        try (ServiceProcess service =
                new ServiceProcess(folder, variables, "--urlsieve.limits.filters=3").awaitReady()) {
            Client client = service.client();

            assertThat(client.stats("Crawl.1").get("sampleSize").asInt()).isEqualTo(7);
            assertThat(client.stats("seen").get("expectedInsertions").asInt()).isEqualTo(500);
            assertThat(client.stats("seen").get("dropParams")).hasSize(2);
            client.sendLines("seen", "add", List.of("a.example", "b.example", "c.example"))
                    .expect(413);
            assertThat(client.create("fourth", "{}").expect(507).detail()).contains("urlsieve.limits.filters");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"framework", "native"})
    void worksBehindAProxyUnderAContextPath(String strategy) throws IOException {
        try (ServiceProcess service = new ServiceProcess(
                folder,
                Map.of(),
                "--server.servlet.context-path=/sieve",
                "--server.forward-headers-strategy=" + strategy)) {
            Client client = service.client();
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> client.get("/sieve/actuator/health/readiness").status() == 200);
            client.sendJson("POST", "/sieve/v1/filters/blacklist/add", "{\"url\": \"site.example/private\"}")
                    .expect(200);
            Client proxy = client.with("X-Forwarded-Host", "site.example").with("X-Forwarded-Proto", "https");

            proxy.with("X-Forwarded-Uri", "/open")
                    .get("/sieve/v1/filters/blacklist/gate/forwarded")
                    .expect(200);
            proxy.with("X-Forwarded-Uri", "/private")
                    .get("/sieve/v1/filters/blacklist/gate/forwarded")
                    .expect(403);
            assertThat(client.get("/sieve/v3/api-docs")
                            .json()
                            .at("/servers/0/url")
                            .asString())
                    .isEqualTo("/sieve");
            client.get("/sieve/v1/filters").expect(200);
            client.get("/v1/filters").expect(404);
        }
    }

    @Test
    void aMisspeltOrImpossibleSettingStopsTheStartAndIsNamed() throws IOException {
        assertThat(failedStart(Map.of(), "--urlsieve.filters.seen.sampel-size=1"))
                .contains("seen.sampel-size");
        assertThat(failedStart(Map.of("URLSIEVE_LIMITS_FITLERS", "1"))).contains("URLSIEVE_LIMITS_FITLERS");
        assertThat(failedStart(Map.of(), "--urlsieve.filters.seen.false-positive-rate=2"))
                .contains("urlsieve.filters.seen", "falsePositiveRate must be");
    }

    @Test
    @Tag(TestFiles.PUBLIC_DATA)
    void importsARealSeedList() throws IOException {
        Path seeds = TestFiles.publicData("urls/eot2024-nominated-seeds.txt");
        try (ServiceProcess service = ServiceProcess.start(folder)) {
            Client client = service.client();

            JsonNode report = client.importFile("seen", Files.readAllBytes(seeds))
                    .expect(200)
                    .json();

            assertThat(report.get("added").asInt()).isEqualTo(54_735);
            assertThat(report.get("skipped").asInt()).isEqualTo(4);
            assertThat(client.answers(
                            "seen",
                            "check",
                            Files.readAllLines(seeds).stream()
                                    .filter(it -> !it.isBlank())
                                    .map(it -> it.replaceFirst(" ; $", ""))
                                    .toList()))
                    .doesNotContain("0");
            assertThat(client.stats("seen").get("insertions").asInt()).isEqualTo(54_735);
            assertThat(client.get("/v1/filters/seen/sample?count=2000").json().get("urls"))
                    .hasSize(1000);
            assertThat(client.get("/actuator/prometheus").text())
                    .contains("urlsieve_insertions{filter=\"seen\"} 54735.0");
        }
    }

    private String failedStart(Map<String, String> variables, String... options) throws IOException {
        try (ServiceProcess service = new ServiceProcess(folder, variables, options)) {
            assertThat(service.awaitExit()).isNotZero();
            return service.log();
        }
    }
}
