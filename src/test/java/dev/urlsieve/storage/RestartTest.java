package dev.urlsieve.storage;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.dedup.UrlSet;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'ttl': '10m'", ", 'sortQuery': true, 'dropParams': ['a*']", ", 'normalize': 'none'"})
    void aFilterThatRestartsAnswersLikeOneThatNeverDoes(String option) throws IOException {
        String settings = "{'expectedInsertions': 100, 'falsePositiveRate': 1e-7, 'sampleSize': 20" + option + "}";
        Random random = new Random(1);
        try (TestStore test = new TestStore(root)) {
            test.create("f", settings);
            UrlFilter twin = Filters.dedup(Filters.settings(settings), 1, Filters.resources(test.clock));
            for (int step = 0; step < 600; step++) {
                test.clock.advance(Duration.ofSeconds(random.nextInt(20)));
                int first = random.nextInt(100) * 30;
                UrlBatch urls = Batches.of(numbered("a", first, first + 50));
                UrlFilter filter = test.get("f");
                switch (random.nextInt(10)) {
                    case 0 -> test.snapshotAll();
                    case 1 -> test.reopen();
                    case 2, 3 -> assertThat(symbols(filter.remove(urls))).isEqualTo(symbols(twin.remove(urls)));
                    case 4, 5, 6 ->
                        assertThat(symbols(filter.add(urls, "key" + first)))
                                .isEqualTo(symbols(twin.add(urls, "key" + first)));
                    default -> assertThat(symbols(filter.add(urls))).isEqualTo(symbols(twin.add(urls)));
                }
                assertThat(test.get("f").stats().insertions())
                        .isEqualTo(twin.stats().insertions());
                assertThat(test.get("f").sample(100)).containsExactlyInAnyOrderElementsOf(twin.sample(100));
            }
            assertThat(test.get("f").settings()).isEqualTo(twin.settings());
        }
    }

    @Test
    void snapshotsTakenUnderTrafficAndGrowthRestoreTheVeryBitsAndCounts() throws Exception {
        try (TestStore test = new TestStore(root)) {
            for (int round = 0; round < 5; round++) {
                UrlFilter filter =
                        test.create("f" + round, "{'expectedInsertions': 300000, 'falsePositiveRate': 0.01}");
                AtomicInteger pages = new AtomicInteger();
                Threads.together(3, thread -> {
                    GeneratedUrls urls = new GeneratedUrls(500, 1);
                    while (pages.get() < (thread == 0 ? 700 : 900)) {
                        if (thread == 0) {
                            test.snapshotAll();
                        } else {
                            filter.add(urls.batch(pages.getAndIncrement()));
                        }
                    }
                    return null;
                });
                FilterStats before = filter.stats();

                test.reopen();

                assertThat(test.get("f" + round).stats()).isEqualTo(before);
                assertThat(before.layers()).hasSizeGreaterThan(1);
                test.store.delete("f" + round);
            }
            assertThat(test.resources.filterMemory().usedBytes()).isZero();
            assertThat(root.resolve("filters")).isEmptyDirectory();
        }
    }

    @Test
    void aBackupTakenUnderTrafficHasAllEarlierWritesAndCountsEveryBit() throws Exception {
        try (TestStore test = new TestStore(root)) {
            UrlFilter filter = test.create("f", "{'expectedInsertions': 10000, 'falsePositiveRate': 1e-9}");
            filter.add(Batches.of(numbered("a", 0, 100)));
            filter.remove(Batches.of(numbered("a", 0, 1)));
            var backup = test.store.backup("f");
            filter.add(Batches.of(numbered("during", 0, 5_000)));
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            backup.writeTo(file);

            test.restore("copy", file.toByteArray());
            test.reopen();

            assertThat(symbols(test.get("copy").check(Batches.of(numbered("a", 0, 101)))))
                    .isEqualTo("0" + "1".repeat(99) + "0");
            assertThat(test.get("copy").stats()).isEqualTo(test.get("f").stats());
        }
    }

    @Test
    void aReleasedKeyTakesNoMemoryAfterARestartEither() throws IOException {
        try (TestStore test = new TestStore(root)) {
            UrlSet filter = (UrlSet) test.create("f", "{'expectedInsertions': 10000}");
            for (int call = 0; call < 1_000; call++) {
                filter.release("key" + (call - 1));
                filter.add(Batches.of(numbered("a", call, call + 1)), "key" + call);
            }
            assertThat(test.resources.idempotencyMemory().usedBytes()).isLessThan(1_000);

            test.reopen();

            assertThat(test.resources.idempotencyMemory().usedBytes()).isLessThan(1_000);
            assertThat(symbols(test.get("f").add(Batches.of(numbered("a", 999, 1_000)), "key999")))
                    .isEqualTo("1");
            assertThat(symbols(test.get("f").add(Batches.of(numbered("a", 998, 999)), "key998")))
                    .isEqualTo("0");
        }
    }

    @Test
    void generationsFromAClockThatWasAheadExpireAndMakeRoomForNewOnes() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.clock.advance(Duration.ofDays(30));
            test.create("f", "{'expectedInsertions': 1000, 'ttl': '100s'}");
            for (int step = 0; step < 30; step++) {
                test.get("f").add(Batches.of(numbered("a", step, step + 1)));
                test.clock.advance(step == 9 ? Duration.ofDays(-30) : Duration.ofSeconds(13));
                if (step % 9 == 0) {
                    test.reopen();
                }
                if (step % 4 == 0) {
                    test.snapshotAll();
                }
                assertThat(test.get("f")
                                .check(Batches.of(numbered("a", Math.max(0, step - 5), step + 1)))
                                .no())
                        .isZero();
            }

            assertThat(test.get("f").check(Batches.of(numbered("a", 0, 10))).yes())
                    .isZero();
        }
    }

    @Test
    void removalsInTheJournalDoNotTakeAFilterPastASmallerBudget() throws IOException {
        int freeBytes = 2_000_000;
        try (TestStore test = new TestStore(root)) {
            UrlBatch urls = Batches.of(numbered("a", 0, 30_000));
            test.create("f", "{'expectedInsertions': 30000}").add(urls);
            test.get("f").remove(urls);
            test.close();
            MemoryBudget budget = test.resources.filterMemory();
            budget.openAccount().forceResize(budget.limitBytes() - freeBytes);

            test.open();

            assertThat(test.store.whyUnavailable("f")).contains("-Xmx");
            assertThat(budget.usedBytes()).isEqualTo(budget.limitBytes() - freeBytes);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClearThatWasCutShortIsFinishedAtTheStart(boolean isOldGone) throws IOException {
        try (TestStore test = new TestStore(root)) {
            Path folder = test.folderOf("f");
            test.create("f", "{'expectedInsertions': 200}");
            Path empty = root.resolve("empty");
            PathUtils.copyDirectory(folder, empty);
            test.delete("f");
            if (!isOldGone) {
                test.create("f", "{'expectedInsertions': 100}").add(Batches.of("a.example"));
            }
            test.close();
            Files.move(empty, folder.resolveSibling(folder.getFileName() + ".next"));

            test.open();

            assertThat(test.get("f").settings().expectedInsertions()).isEqualTo(200);
            assertThat(test.get("f").stats().insertions()).isZero();
        }
    }

    @Test
    void withATtlAndASteadyStreamTheDiskLevelsOff() throws IOException {
        try (TestStore test = new TestStore(root)) {
            UrlFilter filter = test.create("f", "{'expectedInsertions': 100000, 'ttl': '100s'}");
            GeneratedUrls urls = new GeneratedUrls(1_000, 1);
            long largest = 0;
            for (int second = 0; second < 1_000; second++) {
                test.clock.advance(Duration.ofSeconds(1));
                filter.add(urls.batch(second));
                test.upkeep();
                largest = Math.max(largest, PathUtils.sizeOfDirectory(root));
            }
            // The journal of all this would be 16 MB.
            assertThat(largest).isLessThan(6_000_000);

            test.close();
            test.clock.advance(Duration.ofSeconds(99));
            test.open();
            assertThat(List.of(999, 900))
                    .map(page -> test.get("f").check(urls.batch(page)).yes())
                    .containsExactly(1_000, 0);
        }
    }
}
