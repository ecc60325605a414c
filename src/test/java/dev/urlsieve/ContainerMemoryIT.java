package dev.urlsieve;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.io.Closer;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The image's entry point on the image's Java, with every budget full. */
@Tag(ServiceProcess.E2E)
class ContainerMemoryIT {
    private static final Path ENTRY_POINT =
            Path.of("integrations/docker/start.sh").toAbsolutePath();
    private static final int RULES = 1_000_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {512, 1024})
    void theProcessStaysWithinTheLimit(int mebibytes) throws Exception {
        // The script puts its own java in the place of the test's.
        List<String> launcher = List.of("sh", "-c", "shift; exec \"$0\" \"$@\"", ENTRY_POINT.toString());
        Map<String, String> variables = Map.of(
                "PATH",
                System.getenv("JAVA_25_HOME") + "/bin:" + System.getenv("PATH"),
                "JAVA_TOOL_OPTIONS",
                "-XX:MaxRAM=" + mebibytes + "m");
        try (ServiceProcess service = new ServiceProcess(
                                launcher, ServiceProcess.JAR, folder, variables, "-XX:TieredStopAtLevel=4")
                        .awaitReady();
                Closer connections = Closer.create()) {
            Client client = service.client();
            client.delete("seen").expect(204);
            client.create("large", "{\"expectedInsertions\": 27800000}").expect(201);
            client.create("opaque", "{\"expectedInsertions\": 200000, \"normalize\": \"none\"}")
                    .expect(201);
            Path feed = Files.write(folder.resolve("feed"), numbered("rule", 0, RULES));
            client.send("PUT", "/v1/filters/blacklist/sources/feed", HttpRequest.BodyPublishers.ofFile(feed))
                    .expect(200);
            fillFilterBudget(client);
            for (int i = 0; i < 5 * mebibytes; i++) {
                Socket idle = connections.register(new Socket(InetAddress.getLoopbackAddress(), service.port()));
                idle.getOutputStream()
                        .write("GET /v1/filters/large/check?url=a.example HTTP/1.1\r\nHost: localhost\r\n\r\n"
                                .getBytes(UTF_8));
            }
            fillKeyBudget(client);

            Threads.together(16, thread -> {
                for (int from = thread * 10_000; from < RULES; from += 160_000) {
                    List<String> urls = numbered("rule", from, from + 10_000);
                    assertThat(untilAnswered(client, "blacklist", "check", urls))
                            .doesNotContain("0");
                    assertThat(untilAnswered(client, "large", "add", urls)).doesNotContain("0");
                }
                return null;
            });

            long peak = peakResidentMebibytes(service);
            System.out.printf("%d MiB were resident at the most, of %d%n", peak, mebibytes);

            assertThat(peak).isLessThan(mebibytes);
            assertThat(service.log()).doesNotContain("OutOfMemoryError", "ERROR");
        }
    }

    private static void fillFilterBudget(Client client) {
        int filters = 0;
        while (client.create("more" + filters, "{\"expectedInsertions\": 500000}")
                        .status()
                == 201) {
            filters++;
        }
        assertBudgetFull(client, "filters");
    }

    /** The answers to large batches of which only the last URL is new take the most room for the least work. */
    private static void fillKeyBudget(Client client) {
        String repeats = "a\n".repeat(99_998);
        for (int call = 0; ; call++) {
            Client.Reply reply =
                    client.with("Idempotency-Key", "key" + call).sendLines("opaque", "add", List.of(repeats + call));
            if (reply.status() != 200) {
                assertThat(reply.expect(503).detail()).contains("idempotency keys is full");
                break;
            }
        }
        assertBudgetFull(client, "idempotency");
    }

    private static void assertBudgetFull(Client client, String budget) {
        String labels = "_bytes{budget=\"" + budget + "\"}";
        assertThat(client.metric("urlsieve_budget_used" + labels))
                .isGreaterThan(0.9 * client.metric("urlsieve_budget_limit" + labels));
    }

    private static String untilAnswered(Client client, String filter, String call, List<String> urls) {
        return await().atMost(Duration.ofMinutes(2))
                .until(() -> client.sendLines(filter, call, urls), reply -> reply.status() != 503)
                .expect(200)
                .text();
    }

    private static long peakResidentMebibytes(ServiceProcess service) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + service.handle().pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }
}
