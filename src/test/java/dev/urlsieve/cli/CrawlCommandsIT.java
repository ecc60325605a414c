package dev.urlsieve.cli;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.JarCommands;
import dev.urlsieve.testing.ServiceProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The commands that take signals, pipes and a shell. */
@Tag(ServiceProcess.E2E)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrawlCommandsIT {
    /** Page n links to 2n + 1 and 2n + 2, up to 200. */
    private static final String CRAWL =
            "n=${1##*/}; echo $n >> fetched; for next in 0 $((2*n+1)) $((2*n+2)); do [ $next -lt 200 ] && echo https://a.example/$next; done; true";

    @TempDir
    static Path home;

    private static ServiceProcess service;

    @TempDir
    Path folder;

    private final String filter = "f" + UUID.randomUUID();
    private final Client client = service.client();
    private JarCommands cli;

    @BeforeAll
    static void start() throws IOException {
        service = ServiceProcess.start(home);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void createFilter() {
        cli = new JarCommands(folder, "http://127.0.0.1:" + service.port(), "secret");
        client.create(filter, "{\"expectedInsertions\": 200000, \"falsePositiveRate\": 1e-9, \"maxAttempts\": 3}")
                .expect(201);
    }

    @Test
    void workGoesOnAfterAKillAndMissesNoPage() throws IOException {
        assertThat(cli.run("enqueue", filter, "https://a.example/0").expect(0).out())
                .isEqualTo("added 1, duplicates 0, skipped 0\n");
        String[] work = {"work", filter, "-j", "3", "--lease", "2s", "--", "sh", "-c", CRAWL, "crawl"};

        Process killed = cli.prepare(work).start();
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> fetched().size() > 40);
        killed.destroyForcibly().onExit().join();
        assertThat(cli.run(work).expect(0).out()).endsWith("failed 0\n");

        assertThat(Set.copyOf(fetched())).hasSize(200);
        assertThat(fetched()).hasSizeLessThanOrEqualTo(203);
    }

    @Test
    void aUrlIsAnArgumentAndAFailingCommandQueuesNothing() throws IOException {
        String url = "https://a.example/$(touch${IFS}owned);`id`'é";
        client.sendJson(
                        "POST",
                        "/v1/filters/" + filter + "/queue/add",
                        "{\"items\": [{\"url\": \"" + url + "\", \"data\": \"a b\"}, {\"url\": \"-rf.example\"}]}")
                .expect(200);

        JarCommands.Ran ran = cli.run(
                        "work",
                        filter,
                        "--retry-after",
                        "0s",
                        "--",
                        "sh",
                        "-c",
                        "echo \"$1|$2|$URLSIEVE_DATA|$URLSIEVE_KEY\" >> fetched; echo b.example; exit 3",
                        "crawl",
                        "{}",
                        "last")
                .expect(1);

        assertThat(ran.out()).isEqualTo("done 0, failed 2\n");
        assertThat(fetched()).hasSize(3).containsOnly(url + "|last|a b|");
        assertThat(folder.resolve("owned")).doesNotExist();
        assertThat(client.answers(filter, "check", List.of("b.example"))).isEqualTo("0");
    }

    @Test
    void workRenewsItsLeaseAndReleasesItOnASignalOrAMissingCommand() throws IOException {
        cli.pipe("a.example\n", "enqueue", filter).expect(0);
        assertThat(cli.run("work", filter, "--", "no-such-program").expect(2).err())
                .contains("no-such-program");

        Process work = cli.prepare("work", filter, "--lease", "2s", "--", "sh", "-c", "echo $0 >> fetched; sleep 60")
                .start();
        await().atMost(Duration.ofMinutes(1)).until(() -> !fetched().isEmpty());
        assertThat(take("3s")).isEmpty();
        work.destroy();
        work.onExit().join();

        assertThat(take("0s").findValuesAsString("attempts")).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void dedupLeavesMarkedOnlyWhatThePipeTook(boolean isSignalled) throws IOException {
        List<String> urls = numbered("a", 0, 150_000);
        Path err = folder.resolve("err");
        Process dedup = cli.prepare("dedup", filter)
                .redirectInput(Files.write(folder.resolve("urls"), urls).toFile())
                .redirectError(err.toFile())
                .start();
        BufferedReader out = dedup.inputReader();
        List<String> read = new ArrayList<>(List.of(out.readLine()));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> client.stats(filter).get("insertions").asInt() >= 10_000);

        if (isSignalled) {
            dedup.toHandle().destroy();
            await().until(() -> Files.readString(err).contains("Gave back"));
            out.lines().forEach(read::add);
        } else {
            out.close();
        }
        assertThat(dedup.onExit().join().exitValue()).isNotZero();

        assertThat(Files.readString(err)).containsPattern("Gave back \\d{4,} URLs");
        int marked = client.stats(filter).get("insertions").asInt();
        assertThat(marked)
                .isBetween(
                        read.size(),
                        isSignalled ? read.size() : 100_000 / urls.get(0).length());
        assertThat(read).isEqualTo(urls.subList(0, read.size()));
        assertThat(client.answers(filter, "check", urls.subList(0, 10_000)))
                .isEqualTo("1".repeat(marked) + "0".repeat(10_000 - marked));
    }

    private JsonNode take(String wait) {
        return client.sendJson("POST", "/v1/filters/" + filter + "/queue/take?wait=" + wait, "")
                .expect(200)
                .json()
                .get("items");
    }

    private List<String> fetched() throws IOException {
        return Files.exists(folder.resolve("fetched")) ? Files.readAllLines(folder.resolve("fetched")) : List.of();
    }
}
