package dev.urlsieve.queue;

import static dev.urlsieve.testing.Batches.symbols;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.urlsieve.dedup.SetChange;
import dev.urlsieve.dedup.ToQueue;
import dev.urlsieve.dedup.UrlSet;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seen-set's queue on real files, against a plain map. */
class QueueModelTest {
    private static final int MAX_ATTEMPTS = 3;

    /** An unfinished item of the model. */
    private static final class Expected {
        String url;
        String data;
        int priority;
        int attempts;
        String id;
        boolean isLeased;
        long until;
        boolean hasFailed;
    }

    @TempDir
    Path root;

    /** Oldest first. */
    private final Map<String, Expected> unfinished = new LinkedHashMap<>();

    private final Set<String> seen = new HashSet<>();
    private final List<ItemId> ids = new ArrayList<>();
    private Random random;
    private TestStore test;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void randomChangesRestartsBackupsAndFailedWrites(int seed) throws IOException {
        random = new Random(seed);
        try (TestStore store = new TestStore(root)) {
            test = store;
            test.create(
                    "f",
                    "{'expectedInsertions': 500, 'falsePositiveRate': 1e-12, 'maxAttempts': " + MAX_ATTEMPTS + "}");
            for (int step = 0; step < 3_000; step++) {
                test.clock.advance(Duration.ofMillis(random.nextInt(400)));
                endLeases();
                switch (random.nextInt(40) / 2) {
                    case 0 -> restartOrCopy();
                    case 1 -> failAWrite();
                    case 2, 3, 4, 5 -> add(step);
                    case 6, 7, 8, 9, 10 -> take();
                    case 11 -> retryOrRemove();
                    default -> settle();
                }
                assertThat(filter().stats().queue()).as("step %d", step).isEqualTo(counts());
                assertThat(filter().failed(Long.MIN_VALUE, 10_000))
                        .map(item -> item.url().toString())
                        .containsExactlyInAnyOrderElementsOf(Maps.filterValues(unfinished, item -> item.hasFailed)
                                .keySet());
            }
            assertThat(ids).hasSizeGreaterThan(2_000);
            test.delete("f");
            assertThat(test.resources.filterMemory().usedBytes()).isZero();
        }
    }

    private void add(int step) {
        List<String> urls = random.ints(random.nextInt(12), 0, 50 + step)
                .mapToObj(n -> "https://a.example/" + n)
                .toList();
        int[] priorities = random.ints(urls.size(), -1, 2).toArray();
        List<String> data =
                Lists.transform(urls, url -> url.endsWith("1") ? null : "é".repeat(url.hashCode() & 255) + step);
        boolean force = random.nextInt(4) == 0;
        StringBuilder expected = new StringBuilder();
        for (int i = 0; i < urls.size(); i++) {
            boolean isNew = seen.add(urls.get(i));
            unfinished.computeIfPresent(urls.get(i), (url, item) -> isNew && item.hasFailed ? null : item);
            boolean isQueued = (isNew || force) && !unfinished.containsKey(urls.get(i));
            expected.append(isNew || isQueued ? 1 : 0);
            if (isQueued) {
                Expected item = new Expected();
                item.url = urls.get(i);
                item.data = data.get(i);
                item.priority = priorities[i];
                unfinished.put(item.url, item);
            }
        }
        ToQueue extras =
                new ToQueue(force, i -> data.get(i) == null ? null : data.get(i).getBytes(UTF_8), i -> priorities[i]);
        assertThat(symbols(filter().change(new SetChange(true, Batches.of(urls), null, extras))
                        .join()))
                .isEqualTo(expected.toString());
    }

    private void take() {
        int count = 1 + random.nextInt(10);
        long lease = 1_000L + random.nextInt(8_000);
        List<Expected> expected = unfinished.values().stream()
                .filter(item -> !item.isLeased && !item.hasFailed && item.until <= test.clock.millis())
                .sorted(Comparator.comparingInt(item -> -item.priority))
                .limit(count)
                .toList();

        List<Item> items =
                filter().change(QueueChange.Take.of(count, lease)).join().items();

        assertThat(items)
                .map(item -> tuple(item.url().toString(), Objects.toString(item.data(), null), item.attempts()))
                .containsExactlyElementsOf(
                        Lists.transform(expected, item -> tuple(item.url, item.data, item.attempts)));
        Streams.forEachPair(items.stream(), expected.stream(), (item, model) -> {
            ids.add(item.id());
            model.id = item.id().toString();
            model.isLeased = true;
            model.until = test.clock.millis() + lease;
        });
    }

    private void settle() {
        QueueChange.Settle settle = someSettling();
        BitSet stale = new BitSet();
        for (int i = 0; i < settle.ids().size(); i++) {
            String id = settle.ids().get(i).toString();
            Expected item = unfinished.values().stream()
                    .filter(it -> id.equals(it.id))
                    .findAny()
                    .orElse(null);
            if (item == null || (settle.verb() != QueueChange.Verb.DONE && !item.isLeased)) {
                stale.set(i);
                continue;
            }
            item.until = test.clock.millis() + settle.millis();
            switch (settle.verb()) {
                case DONE -> unfinished.remove(item.url);
                case RENEW -> {}
                case RELEASE -> item.isLeased = false;
                case FAIL -> fail(item, false);
                case GIVE_UP -> fail(item, true);
            }
        }
        assertThat(filter().change(settle).join().stale()).isEqualTo(stale);
    }

    private QueueChange.Settle someSettling() {
        List<ItemId> recent = ids.subList(Math.max(0, ids.size() - 30), ids.size());
        QueueChange.Verb verb = random.nextBoolean()
                ? QueueChange.Verb.DONE
                : List.of(QueueChange.Verb.values()).get(random.nextInt(5));
        return new QueueChange.Settle(
                verb,
                recent.stream().filter(id -> random.nextInt(8) == 0).toList(),
                random.nextInt(verb == QueueChange.Verb.RENEW ? 1 : 0, 3) * 2_000L);
    }

    private void retryOrRemove() {
        if (random.nextBoolean()) {
            String url = Iterables.get(seen, random.nextInt(seen.size() + 1), "https://a.example/");
            assertThat(filter().remove(Batches.of(url)).yes()).isEqualTo(seen.remove(url) ? 1 : 0);
            return;
        }
        assertThat(filter().change(new QueueChange.Retry()).join().changed()).isEqualTo(counts().failed());
        unfinished.values().stream().filter(item -> item.hasFailed).forEach(item -> {
            item.hasFailed = false;
            item.attempts = 0;
            item.until = 0;
            item.id = null;
        });
    }

    /** Several changes that rest on each other are undone together. */
    private void failAWrite() {
        CountDownLatch allMade = new CountDownLatch(1);
        test.failSyncsAfter(allMade);
        List<CompletableFuture<?>> changes = new ArrayList<>();
        changes.add(filter().change(new SetChange(
                true, Batches.of(Batches.numbered("lost", 0, 8)), null, new ToQueue(false, i -> null, i -> i % 3))));
        changes.add(filter().change(QueueChange.Take.of(1 + random.nextInt(8), 1_000)));
        changes.add(filter().change(someSettling()));
        changes.add(filter().change(new QueueChange.Retry()));
        allMade.countDown();
        assertThat(changes)
                .allSatisfy(
                        change -> assertThatExceptionOfType(Refusal.class).isThrownBy(() -> Completions.await(change)));
        test.mendSyncs();
    }

    private void restartOrCopy() throws IOException {
        switch (random.nextInt(3)) {
            case 0 -> test.reopen();
            case 1 -> test.snapshotAll();
            default -> {
                byte[] backup = test.backup("f");
                test.delete("f");
                test.restore("f", backup);
            }
        }
    }

    private void endLeases() {
        unfinished.values().stream()
                .filter(item -> item.isLeased && item.until <= test.clock.millis())
                .forEach(item -> fail(item, false));
    }

    private static void fail(Expected item, boolean isLast) {
        item.isLeased = false;
        item.hasFailed = ++item.attempts >= MAX_ATTEMPTS || isLast;
    }

    private QueueCounts counts() {
        long leased = unfinished.values().stream().filter(item -> item.isLeased).count();
        long failed =
                unfinished.values().stream().filter(item -> item.hasFailed).count();
        return new QueueCounts(unfinished.size() - leased - failed, leased, failed);
    }

    private UrlSet filter() {
        return (UrlSet) test.get("f");
    }
}
