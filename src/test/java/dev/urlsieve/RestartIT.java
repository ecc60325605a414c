package dev.urlsieve;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a later start makes of a data folder. */
class RestartIT {
    @TempDir
    Path folder;

    @Test
    void aStockFilterStaysDeletedUnlessItIsConfigured() throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder)) {
            service.client().delete("seen").expect(204);
            service.client().delete("blacklist").expect(204);
        }

        try (ServiceProcess service =
                ServiceProcess.start(folder, "--urlsieve.filters.seen.expected-insertions=1000")) {
            service.client().get("/v1/filters/blacklist/stats").expect(404);
            assertThat(service.client().stats("seen").get("expectedInsertions").asInt())
                    .isEqualTo(1_000);
        }
    }

    @Test
    void withLessHeapTheBudgetHoldsAndBlacklistsLoadFirst() throws IOException {
        List<String> seenSets = List.of("a", "b", "c", "d", "e", "f");
        try (ServiceProcess service = ServiceProcess.start(folder, "-Xmx1g")) {
            Client client = service.client();
            client.delete("seen").expect(204);
            client.answers("blacklist", "add", List.of("bad.example"));
            for (String name : seenSets) {
                client.create(name, "{\"expectedInsertions\": 4400000}").expect(201);
                client.answers(name, "add", numbered("a", 0, 100_000));
                client.answers(name, "remove", numbered("a", 0, 100_000));
            }
        }

        try (ServiceProcess service = ServiceProcess.start(folder, "-Xmx128m")) {
            Client client = service.client();
            assertThat(client.answers("blacklist", "check", List.of("bad.example", "good.example")))
                    .isEqualTo("10");
            assertThat(client.metric("urlsieve_budget_used_bytes{budget=\"filters\"}"))
                    .isLessThanOrEqualTo(client.metric("urlsieve_budget_limit_bytes{budget=\"filters\"}"));
            assertThat(seenSets)
                    .map(name -> client.checkOne(name, "a.example"))
                    .anyMatch(reply -> reply.status() == 200)
                    .anyMatch(reply -> reply.status() == 503 && reply.detail().contains("-Xmx"));
        }
    }
}
