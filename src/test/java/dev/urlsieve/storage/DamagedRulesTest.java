package dev.urlsieve.storage;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedRulesTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        ".*\\.sst, flip",
        ".*\\.log, flip",
        "MANIFEST.*, flip",
        ".*\\.sst, delete",
        ".*\\.log, delete",
        "CURRENT, delete",
        "MANIFEST.*, delete"
    })
    void aBlacklistWithADamagedFileNeverComesBackWithFewerRules(String name, String damage) throws IOException {
        try (TestStore test = filled()) {
            test.close();
            Path file =
                    DataFolder.list(test.folderOf("b").resolve("rules"), name).get(0);
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length / 4] ^= 1;
            Files.write(file, bytes);
            if (damage.equals("delete")) {
                Files.delete(file);
            }
            test.open();

            assertThat(test.get("b")).isNull();
            assertThat(test.store.whyUnavailable("b")).contains(file.getParent().toString());
        }
    }

    @ParameterizedTest
    @CsvSource({"4096, 1000", "512, 1000", "4096, 100", "32768, 1500"})
    void zerosFromAPowerCutCostOnlyTheUnfinishedWrite(int boundary, int lastRules) throws IOException {
        try (TestStore test = filled()) {
            Path log = DataFolder.list(test.folderOf("b").resolve("rules"), ".*\\.log")
                    .get(0);
            long stored = Files.size(log);
            test.get("b").add(Batches.of(numbered("last", 0, lastRules)));
            test.close();
            assertThat(zeroFromLast(boundary, log)).isGreaterThanOrEqualTo(stored);

            test.open();
            test.get("b").add(Batches.of("after.example"));
            test.reopen();

            assertThat(test.get("b").stats().insertions()).isEqualTo(601);
            assertThat(test.get("b").check(Batches.of(numbered("c", 0, 50))).yes())
                    .isEqualTo(50);
        }
    }

    @Test
    void damageBeforeSuchZerosIsStillReportedAndChangesNoFile() throws IOException {
        try (TestStore test = filled()) {
            test.get("b").add(Batches.of(numbered("last", 0, 1_000)));
            test.close();
            Path log = DataFolder.list(test.folderOf("b").resolve("rules"), ".*\\.log")
                    .get(0);
            zeroFromLast(4096, log);
            byte[] bytes = Files.readAllBytes(log);
            bytes[100] ^= 1;
            Files.write(log, bytes);

            test.open();

            assertThat(test.get("b")).isNull();
            assertThat(log).hasBinaryContent(bytes);
        }
    }

    private static long zeroFromLast(int boundary, Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int from = (bytes.length - 1) / boundary * boundary;
        Arrays.fill(bytes, from, bytes.length, (byte) 0);
        Files.write(file, bytes);
        return from;
    }

    @Test
    void aFileThatIsDamagedWhileOpenFailsTheCheckAndLetsNothingThrough() throws IOException {
        try (TestStore test = filled()) {
            Path table = DataFolder.list(test.folderOf("b").resolve("rules"), ".*\\.sst")
                    .get(0);
            Files.write(table, new byte[1_000], StandardOpenOption.WRITE);

            assertThatThrownBy(() -> test.get("b").check(Batches.of(numbered("a", 0, 500))))
                    .hasMessageContaining("can't be read");
        }
    }

    @Test
    void deletingUnderImportsAndAddsEndsThemAll() throws Exception {
        try (TestStore test = new TestStore(root)) {
            for (int round = 0; round < 5; round++) {
                RuleSet blacklist = (RuleSet) test.create("b", "{'kind': 'blacklist', 'expectedInsertions': 1000}");
                Feed feed = sink -> IntStream.range(0, 30_000)
                        .forEach(i -> sink.add(new Target(Scope.HOST, i + ".example"), Tier.BLOCK));
                Threads.together(3, thread -> {
                    if (thread == 0) {
                        await().pollInterval(Duration.ofMillis(1))
                                .until(() -> blacklist.stats().insertions() > 5_000);
                        test.store.delete("b");
                        return null;
                    }
                    return assertThatThrownBy(() -> {
                                while (true) {
                                    if (thread == 1) {
                                        blacklist.importRules(feed, RuleOptions.DEFAULTS);
                                    } else {
                                        blacklist.add(Batches.of(numbered("a", 0, 2_000)));
                                    }
                                }
                            })
                            .hasMessageContaining("deleted");
                });
            }
            assertThat(test.resources.filterMemory().usedBytes()).isZero();
        }
    }

    @Test
    void aCutOffBackupMakesNoFilter() throws IOException {
        try (TestStore test = filled()) {
            byte[] backup = test.backup("b");

            assertThatThrownBy(() -> test.restore("copy", Arrays.copyOf(backup, backup.length - 1)))
                    .hasMessageContaining("cut off");
            assertThat(DataFolder.list(root.resolve("filters"), ".*")).hasSize(1);
        }
    }

    /** The first rules are in a table file, and the rest in the log. */
    private TestStore filled() throws IOException {
        TestStore test = new TestStore(root);
        test.create("b", "{'kind': 'blacklist', 'expectedInsertions': 1000}").add(Batches.of(numbered("a", 0, 500)));
        test.reopen();
        test.get("b").add(Batches.of(numbered("b", 0, 50)));
        test.get("b").add(Batches.of(numbered("c", 0, 50)));
        return test;
    }
}
