package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StartupIT {
    @TempDir
    Path folder;

    @Test
    void takesSettingsFromFlagsVariablesAndAFile() throws IOException {
        Files.writeString(folder.resolve("application.yml"), "urlsieve.filters:\n  \"[Crawl.1]\": {sample-size: 7}\n");
        Map<String, String> variables = Map.of(
                "URLSIEVE_LIMITS_BATCH_URLS", "2",
                "URLSIEVE_FILTERS_SEEN_EXPECTEDINSERTIONS", "500",
                "URLSIEVE_FILTERS_SEEN_DROPPARAMS", "utm_*,gclid",
                "URLSIEVE_SERVICE_HOST", "set-by-kubernetes");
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
