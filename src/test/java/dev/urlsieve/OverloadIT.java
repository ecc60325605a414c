package dev.urlsieve;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Abuse of a service with a 512 MB heap whose filters fill their share of it. */
class OverloadIT {
    private static final String ADD = "/v1/filters/seen/add";
    private static final int MAX_BATCH_BYTES = 32 << 20;

    private static ServiceProcess service;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        service = ServiceProcess.start(folder, "-Xmx512m");
        client = service.client();
        for (int i = 0;
                client.create("filler" + i, "{\"expectedInsertions\": 5000000}").status() == 201;
                i++) {
            assertThat(i).isLessThan(20);
        }
    }

    @AfterEach
    void isStillWell() {
        assertHealthy();
        assertThat(service.log()).doesNotContain("OutOfMemoryError", "ERROR");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void twoHundredOfTheLargestBatchesAtOnce() throws Exception {
        String padding = "/" + "x".repeat(305) + "\n";
        byte[] batch = (String.join(padding, numbered("big", 0, 100_000)) + padding).getBytes(UTF_8);
        assertThat(batch.length).isBetween(MAX_BATCH_BYTES / 100 * 98, MAX_BATCH_BYTES);
        AtomicInteger running = new AtomicInteger(200);

        List<String> statuses = Threads.together(201, thread -> {
            if (thread == 200) {
                while (running.get() > 0) {
                    assertHealthy();
                }
                return "HTTP/1.1 200";
            }
            try (RawRequest request = upload(batch.length)) {
                request.send(batch);
                return request.statusLine();
            } finally {
                running.decrementAndGet();
            }
        });

        assertThat(statuses.subList(0, 200)).containsOnly("HTTP/1.1 200", "HTTP/1.1 503");
        assertThat(client.answers("seen", "add", numbered("afterwards", 0, 100_000)))
                .hasSize(100_000);
    }

    @Test
    void gzipThatUnpacksPastTheLimit() throws Exception {
        List<byte[]> tenGigabytes = Collections.nCopies(1_000, TestFiles.gzip(new byte[10 << 20]));
        Client text = client.with("Content-Type", "text/plain");

        assertThat(text.send("POST", ADD, HttpRequest.BodyPublishers.ofByteArrays(tenGigabytes))
                        .status())
                .isIn(413, 503);
        assertThat(Threads.together(
                        50,
                        thread -> text.send(
                                        "POST",
                                        ADD,
                                        HttpRequest.BodyPublishers.ofByteArrays(tenGigabytes.subList(0, 10)))
                                .status()))
                .isSubsetOf(413, 503);
        text.send("POST", "/v1/filters/blacklist/import", HttpRequest.BodyPublishers.ofByteArrays(tenGigabytes))
                .expect(413);
    }

    @Test
    void deeplyNestedJson() {
        assertThat(client.sendJson("POST", ADD, "{\"urls\": " + "[".repeat(10_000_000))
                        .expect(400)
                        .detail())
                .contains("nested");
        client.create("nested", "{\"dropParams\": " + "[".repeat(50_000)).expect(400);
    }

    @Test
    void stalledUploadsTimeOutAndShutNobodyOut() throws IOException {
        List<RawRequest> stalled = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            stalled.add(upload(i < 10 ? MAX_BATCH_BYTES : 1_000));
            stalled.get(i).send("a.example\n");
        }

        assertHealthy();
        client.answers("seen", "add", numbered("meanwhile", 0, 1_000));
        assertThat(stalled.get(299).hasReply()).isFalse();

        for (RawRequest request : stalled) {
            try (request) {
                assertThat(request.reply())
                        .containsPattern("^HTTP/1.1 (408|503)")
                        .contains("application/problem+json");
            }
        }
    }

    @Test
    void anUploadThatTricklesTimesOutToo() throws Exception {
        try (RawRequest request = upload(1_000)) {
            for (int sent = 0; sent < 900 && !request.hasReply(); sent++) {
                request.send("a");
                Thread.sleep(100);
            }
            assertThat(request.statusLine()).isEqualTo("HTTP/1.1 408");
        }
    }

    private static RawRequest upload(int length) throws IOException {
        return new RawRequest(
                client.port(),
                "POST " + ADD,
                "Host: localhost",
                "Content-Type: text/plain",
                "Content-Length: " + length);
    }

    private static void assertHealthy() {
        client.get("/actuator/health/liveness").expect(200);
        client.get("/actuator/health/readiness").expect(200);
        client.checkOne("seen", "a.example").expect(200);
    }
}
