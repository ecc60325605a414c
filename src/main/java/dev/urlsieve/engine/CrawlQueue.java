package dev.urlsieve.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Durations;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.ItemId;
import dev.urlsieve.queue.QueueChange;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A seen-set's queue, after the adding. Its calls may wait, and their results come once they are stored. */
public final class CrawlQueue {
    public static final List<String> TAKE_FIELDS = List.of("count", "lease", "wait");
    public static final List<String> RENEW_FIELDS = List.of("lease");
    public static final List<String> RELEASE_FIELDS = List.of("delay", "failed", "giveUp");

    private static final long DEFAULT_COUNT = 100;
    private static final long MOST_TAKEN = 10_000;
    private static final long FIRST_PAUSE_MILLIS = 5;
    private static final long LONGEST_PAUSE_MILLIS = 100;

    /** The cursor is null on the last page. */
    public record FailedPage(List<Item> items, @Nullable String nextCursor) {}

    private final SeenSet seenSet;
    private final Executor workers;
    private final LongAdder finished = new LongAdder();

    CrawlQueue(SeenSet seenSet, Executor workers) {
        this.seenSet = seenSet;
        this.workers = workers;
    }

    public CompletableFuture<List<Item>> take(Map<String, String> fields) {
        long count = Fields.between(
                "count",
                requireNonNullElse(Fields.wholeNumber("count", fields.get("count")), DEFAULT_COUNT),
                1L,
                MOST_TAKEN);
        // As long as a stopping service waits for its requests.
        Duration wait = Durations.between("wait", fields.getOrDefault("wait", "0s"), "0s", "30s");
        return take(
                QueueChange.Take.of((int) count, leaseMillis(fields)),
                System.nanoTime() + wait.toNanos(),
                FIRST_PAUSE_MILLIS);
    }

    public CompletableFuture<QueueChange.Result> done(List<ItemId> ids) {
        return change(new QueueChange.Settle(QueueChange.Verb.DONE, ids, 0)).thenApply(result -> {
            finished.add(result.changed());
            return result;
        });
    }

    public CompletableFuture<QueueChange.Result> renew(List<ItemId> ids, Map<String, String> fields) {
        return change(new QueueChange.Settle(QueueChange.Verb.RENEW, ids, leaseMillis(fields)));
    }

    public CompletableFuture<QueueChange.Result> release(List<ItemId> ids, Map<String, String> fields) {
        Duration delay = Durations.between("delay", fields.getOrDefault("delay", "0s"), "0s", "365d");
        QueueChange.Verb verb =
                Fields.isTrue("failed", fields.get("failed")) ? QueueChange.Verb.FAIL : QueueChange.Verb.RELEASE;
        boolean givesUp = Fields.isTrue("giveUp", fields.get("giveUp"));
        return change(new QueueChange.Settle(givesUp ? QueueChange.Verb.GIVE_UP : verb, ids, delay.toMillis()));
    }

    /** Returns how many had failed. */
    public long retry() {
        return Completions.await(change(new QueueChange.Retry())).changed();
    }

    public QueueCounts counts() {
        return requireNonNull(seenSet.stats().queue());
    }

    /** How many items have been marked done through this process. */
    public LongAdder finished() {
        return finished;
    }

    public FailedPage failed(@Nullable String cursor, int limit) {
        ItemId last = cursor == null ? null : ItemId.parse(cursor);
        if (cursor != null && last == null) {
            throw Refusal.invalid("cursor must be the nextCursor of an earlier page.");
        }
        List<Item> items = last == null ? failedFrom(Long.MIN_VALUE, limit) : failedAfter(last, limit);
        ItemId next = items.isEmpty() ? null : items.get(items.size() - 1).id();
        return new FailedPage(items, next == null || failedAfter(next, 1).isEmpty() ? null : next.toString());
    }

    private List<Item> failedAfter(ItemId last, int limit) {
        return last.key() == Long.MAX_VALUE ? List.of() : failedFrom(last.key() + 1, limit);
    }

    private List<Item> failedFrom(long key, int limit) {
        return seenSet.use(set -> set.failed(key, limit));
    }

    /** It asks again and again, since an item may come from any member, or from the end of a lease. No thread waits. */
    private CompletableFuture<List<Item>> take(QueueChange.Take take, long deadline, long pauseMillis) {
        return change(take).thenCompose(result -> {
            long left = deadline - System.nanoTime();
            if (result.changed() > 0 || left <= 0) {
                return completedFuture(result.items());
            }
            Executor later = CompletableFuture.delayedExecutor(
                    Math.min(left, TimeUnit.MILLISECONDS.toNanos(pauseMillis)), TimeUnit.NANOSECONDS, workers);
            return completedFuture(take)
                    .thenComposeAsync(
                            again -> take(again, deadline, Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS)), later);
        });
    }

    private CompletableFuture<QueueChange.Result> change(QueueChange change) {
        return seenSet.use(set -> set.change(change));
    }

    private static long leaseMillis(Map<String, String> fields) {
        return Durations.between("lease", fields.getOrDefault("lease", "5m"), "1s", "7d")
                .toMillis();
    }
}
