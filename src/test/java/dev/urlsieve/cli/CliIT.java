package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.JarCommands;
import dev.urlsieve.testing.LossyRelay;
import dev.urlsieve.testing.ServiceProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CliIT {
    private static final String KEY = "admin-secret";

    @TempDir
    static Path folder;

    private static ServiceProcess service;
    private static Client client;
    private static JarCommands cli;

    @BeforeAll
    static void start() throws IOException {
        service = ServiceProcess.start(folder, "--urlsieve.keys.admin=" + KEY, "--urlsieve.limits.batch-urls=5000");
        client = service.client().with("X-API-Key", KEY);
        cli = new JarCommands(folder, "http://127.0.0.1:" + service.port(), KEY);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void dedupPassesFirstSightingsAsWrittenAndInOrder() throws IOException {
        JarCommands.Ran ran = cli.pipe(
                        "\uFEFFHTTP://B.example/\r\nhttp://a.example/é\n\nhttp://b.example:80/#x\nftp://\u001b[2J\nhttp://c.example",
                        "dedup",
                        "seen")
                .expect(0);

        assertThat(ran.out()).isEqualTo("HTTP://B.example/\nhttp://a.example/é\nhttp://c.example\n");
        assertThat(ran.err()).contains("line 5").doesNotContain("\u001b", "line 3");
    }

    @Test
    void dedupLosesNoUrlToLostRepliesOrToTheLimitOnABatch() throws IOException {
        client.create("lossy", "{}").expect(201);
        String urls = String.join("\n", new GeneratedUrls(30_000, 1).urls(0)) + "\n";
        AtomicInteger replies = new AtomicInteger();
        try (LossyRelay relay = new LossyRelay(
                service.port(), reply -> reply.contains("text/plain") && replies.incrementAndGet() % 3 == 0)) {
            assertThat(cli.pipe(urls + urls, "dedup", "lossy", "--server", relay.url())
                            .expect(0)
                            .out())
                    .isEqualTo(urls);
            assertThat(relay.lost).hasValueGreaterThan(2);
        }
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void dedupAnswersEachLineOfASlowPipe() throws IOException {
        Process dedup = cli.prepare("dedup", "seen").start();
        try (OutputStream in = dedup.getOutputStream();
                BufferedReader out = dedup.inputReader()) {
            for (String url : List.of("http://slow.example/1", "http://slow.example/2")) {
                // What looks like gzip is only a bad line, even at the start of a batch.
                in.write(url.endsWith("2") ? new byte[] {0x1f, (byte) 0x8b, '\n'} : new byte[0]);
                in.write((url + "\n").getBytes(UTF_8));
                in.flush();
                assertThat(out.readLine()).isEqualTo(url);
            }
        } finally {
            dedup.destroyForcibly();
        }
    }

    @Test
    void dedupRefusesToFillABlacklist() throws IOException {
        assertThat(cli.pipe("fine.example", "dedup", "blacklist").expect(2).err())
                .contains("is a blacklist");
        assertThat(client.answers("blacklist", "check", List.of("fine.example")))
                .isEqualTo("0");
    }

    @Test
    void checkTellsPresentAbsentAndErrorApart() throws IOException {
        cli.run("add", "blacklist", "bad.example", "--reason", "a & b").expect(0);

        assertThat(cli.run("check", "blacklist", "https://www.BAD.example/a+b")
                        .expect(0)
                        .out())
                .isEqualTo("present http://www.bad.example/a+b\nblock domain bad.example, from manual: a & b\n");
        cli.run("check", "blacklist", "good.example").expect(1);
        assertThat(cli.run("check", "missing", "a.example").expect(2).err()).contains("missing");
        cli.run("check", "blacklist").expect(2);
        assertThat(new JarCommands(folder, cli.server(), "")
                        .run("check", "blacklist", "a.example")
                        .expect(2)
                        .err())
                .contains("URLSIEVE_KEY");

        assertThat(cli.pipe("bad.example\nnever.example\n", "remove", "blacklist")
                        .expect(0)
                        .out())
                .isEqualTo("removed 1, absent 1, skipped 0\n");
        cli.run("check", "blacklist", "bad.example").expect(1);
    }

    @Test
    void addDoesTheValidItemsAndNamesTheRest() throws IOException {
        JarCommands.Ran ran =
                cli.run("add", "seen", "http://added.example/", "http://[").expect(1);

        assertThat(ran.out()).isEqualTo("added 1, duplicates 0, skipped 1\n");
        assertThat(ran.err()).contains("'http://['");
    }

    @Test
    void aFilterIsCreatedFilledSavedAndRestored() throws IOException {
        cli.run("create", "crawl", "-n", "5000", "-p", "0.001", "--drop-params", "utm_*")
                .expect(0);
        Files.writeString(folder.resolve("list.txt"), "http://a.example/?utm_x=1\nhttp://a.example/\nhttp://[\n");

        JarCommands.Ran imported = cli.run("import", "crawl", "list.txt").expect(0);
        Path bystander = Files.writeString(folder.resolve("crawl.backup.tmp"), "mine");
        cli.run("backup", "crawl", "crawl.backup").expect(0);
        cli.run("backup", "missing", "crawl.backup").expect(2);
        cli.run("restore", "copy", "crawl.backup").expect(0);

        Files.write(folder.resolve("large.backup"), new byte[100 << 20]);
        assertThat(cli.run("restore", "copy", "large.backup").expect(2).err()).contains("'copy' exists");

        assertThat(bystander).hasContent("mine");
        assertThat(imported.out()).isEqualTo("added 1, duplicates 1, skipped 1\n");
        assertThat(imported.err()).contains("line 3").doesNotContain("\r");
        JsonNode stats =
                JsonMapper.shared().readTree(cli.run("stats", "copy").expect(0).out());
        assertThat(stats.get("expectedInsertions").asLong()).isEqualTo(5000);
        assertThat(client.answers("copy", "check", List.of("http://a.example/?utm_y=2", "http://b.example/")))
                .isEqualTo("10");
    }

    @Test
    @Tag(ServiceProcess.E2E)
    void importDrawsItsProgressOnATerminal() throws IOException {
        Files.writeString(folder.resolve("hosts"), "0.0.0.0 ads.example\n");
        ProcessBuilder builder = cli.prepare("import", "blacklist", "hosts", "--source", "ads");
        builder.command("script", "-qec", "'" + String.join("' '", builder.command()) + "'", "/dev/null");

        assertThat(new String(builder.start().getInputStream().readAllBytes(), UTF_8))
                .contains("#] 100% of", "rules 1");
    }

    @Test
    void sizeAgreesWithTheServiceAndStartsNone() throws IOException {
        JarCommands.Ran ran = cli.run("size", "-n", "1000000", "-p", "0.001").expect(0);

        assertThat(JsonMapper.shared().readTree(ran.out()))
                .isEqualTo(client.get("/v1/sizing?expectedInsertions=1000000&falsePositiveRate=0.001")
                        .expect(200)
                        .json());
        assertThat(ran.err()).isEmpty();
    }
}
