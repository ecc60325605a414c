package dev.urlsieve.storage;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.file.FilterFolder;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailingSyncTest {
    private static final String SETTINGS = "{'expectedInsertions': 1000, 'falsePositiveRate': 1e-10}";
    private static final UrlBatch URLS = Batches.of(numbered("a", 0, 4));

    @TempDir
    Path root;

    @Test
    void aRefusedChangeLeavesNoTraceAndCanBeRetried() throws IOException {
        try (TestStore test = new TestStore(root)) {
            UrlFilter filter = test.create("f", SETTINGS);
            filter.add(Batches.of(numbered("a", 0, 2)));
            filter.remove(Batches.of(numbered("a", 1, 2)));
            var statsBefore = filter.stats();
            var backup = test.store.backup("f");

            test.syncFails = () -> true;
            assertThatThrownBy(() -> filter.add(URLS, "key")).hasMessageContaining("sync failed");
            assertThatThrownBy(() -> filter.remove(URLS)).isInstanceOf(Refusal.class);

            assertThat(symbols(filter.check(URLS))).isEqualTo("1000");
            assertThat(filter.stats()).isEqualTo(statsBefore);
            assertThat(filter.sample(10)).containsExactly("https://a.example/0");
            assertThat(test.store.isFailing("f")).isTrue();
            assertThatThrownBy(() -> backup.writeTo(OutputStream.nullOutputStream()))
                    .hasMessageContaining("being copied");

            test.syncFails = () -> false;
            assertThat(symbols(filter.add(URLS, "key"))).isEqualTo("0111");
            assertThat(test.store.isFailing("f")).isFalse();
            test.reopen();
            assertThat(test.get("f").stats().insertions()).isEqualTo(4);
        }
    }

    @Test
    void whenSyncsFailAtRandomExactlyTheAcknowledgedUrlsRemain() throws Exception {
        int count = 40_000;
        AtomicIntegerArray calledNew = new AtomicIntegerArray(count);
        AtomicIntegerArray answered = new AtomicIntegerArray(count);
        AtomicInteger refusals = new AtomicInteger();
        try (TestStore test = new TestStore(root)) {
            UrlFilter filter = test.create("f", SETTINGS);
            Random syncs = new Random(1);
            test.syncFails = () -> {
                LockSupport.parkNanos(100_000);
                return syncs.nextInt(6) == 0;
            };
            Threads.together(6, thread -> {
                Random random = new Random(thread);
                for (int step = 0; step < 600; step++) {
                    // Threads move through the URLs together, so that they often meet each other's unsynced ones.
                    int first = step * 60 + random.nextInt(200);
                    try {
                        if (thread == 0 && step % 5 == 0) {
                            test.snapshotAll();
                        }
                        String answers = symbols(filter.add(Batches.of(numbered("a", first, first + 20))));
                        for (int i = 0; i < answers.length(); i++) {
                            answered.set(first + i, 1);
                            calledNew.addAndGet(first + i, answers.charAt(i) - '0');
                        }
                    } catch (Refusal | IOException e) {
                        refusals.incrementAndGet();
                    }
                }
                return null;
            });
            test.syncFails = () -> false;

            String expected = digits(answered);
            UrlBatch all = Batches.of(numbered("a", 0, count));
            assertThat(refusals).hasValueGreaterThan(100);
            assertThat(digits(calledNew)).isEqualTo(expected);
            assertThat(symbols(filter.check(all))).isEqualTo(expected);
            test.reopen();
            assertThat(symbols(test.get("f").check(all))).isEqualTo(expected);
        }
    }

    @Test
    void afterALateSyncFailsWritesWaitForASnapshot() throws IOException {
        try (TestStore test = new TestStore(root, Fsync.INTERVAL)) {
            UrlFilter filter = test.create("f", SETTINGS);
            test.syncFails = () -> true;
            filter.add(Batches.of(numbered("a", 0, 1)));
            test.store.folders().forEach(FilterFolder::tick);
            test.syncFails = () -> false;

            assertThatThrownBy(() -> filter.add(URLS)).hasMessageContaining("sync failed");
            test.upkeep();

            assertThat(symbols(filter.add(URLS))).isEqualTo("0111");
            test.reopen();
            assertThat(symbols(test.get("f").check(URLS))).isEqualTo("1111");
        }
    }

    @Test
    void aFilterThatCannotBeStoredIsNotCreated() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (int failing = 1; failing <= 4; failing++) {
                AtomicInteger untilFailure = new AtomicInteger(failing);
                test.syncFails = () -> untilFailure.decrementAndGet() == 0;

                assertThatThrownBy(() -> test.create("f", SETTINGS)).isInstanceOf(Refusal.class);
                assertThat(root.resolve("filters")).isEmptyDirectory();
                assertThat(test.resources.filterMemory().usedBytes()).isZero();
            }
        }
    }

    private static String digits(AtomicIntegerArray counts) {
        return IntStream.range(0, counts.length())
                .mapToObj(i -> String.valueOf(counts.get(i)))
                .collect(Collectors.joining());
    }
}
