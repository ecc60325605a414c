package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.FreePorts;
import dev.urlsieve.testing.QueueWorkers;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueueKillIT {
    @TempDir
    Path folder;

    private ServiceProcess service;

    @AfterEach
    void stop() {
        service.close();
    }

    @Test
    void aCrawlEndsWholeThroughKillsOfTheServiceAndOfWorkers() throws Exception {
        String port = "--server.port=" + FreePorts.take(1);
        service = ServiceProcess.start(folder, port);

        QueueWorkers.crawl(service.client(), Integer.getInteger("killRounds", 3), round -> {
            service.kill();
            service = ServiceProcess.start(folder, port);
        });
    }

    @Test
    void onASmallHeapAFullQueueMarksNothingAndALargeFilterCanBeClearedAndForget() throws IOException {
        service = ServiceProcess.start(folder, "-Xmx128m");
        Client client = service.client();
        int added = 0;
        while (client.sendLines("seen", "queue/add", Batches.numbered("a", added, added + 5_000))
                        .status()
                == 200) {
            added += 5_000;
        }

        List<String> refused = Batches.numbered("a", added, added + 5_000);
        assertThat(client.sendLines("seen", "queue/add", refused).expect(507).detail())
                .contains("To queue these URLs", "-Xmx");
        assertThat(client.answers("seen", "check", refused)).doesNotContain("1");
        assertThat(client.sendJson("POST", "/v1/filters/seen/queue/take", "")
                        .expect(200)
                        .json()
                        .get("items"))
                .hasSize(100);
        service.kill();

        service = ServiceProcess.start(folder, "-Xmx128m");
        assertThat(service.client().stats("seen").at("/queue/waiting").asInt()).isEqualTo(added - 100);
        service.client().sendJson("POST", "/v1/filters/seen/clear", "").expect(200);
        service.client().answers("seen", "add", List.of("a.example", "b.example"));
        service.client().answers("seen", "remove?scope=host", List.of("b.example"));
        service.kill();

        service = ServiceProcess.start(folder, "-Xmx128m");
        assertThat(service.client().answers("seen", "check", List.of("a.example", "b.example", "https://a.example/1")))
                .isEqualTo("100");
    }
}
