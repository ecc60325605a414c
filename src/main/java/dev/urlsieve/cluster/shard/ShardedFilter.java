package dev.urlsieve.cluster.shard;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ContiguousSet;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.dedup.DedupKeys;
import dev.urlsieve.dedup.GenerationStats;
import dev.urlsieve.dedup.HashedBatch;
import dev.urlsieve.dedup.Lifetime;
import dev.urlsieve.dedup.SetChange;
import dev.urlsieve.dedup.UrlSet;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import dev.urlsieve.sample.UrlSample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A dedup filter as any member serves it. URLs are read and hashed here, and only fingerprints go to the owners. */
final class ShardedFilter implements UrlSet {
    private static final Duration RECENT = Duration.ofMinutes(1);

    private record Measured(FilterStats stats, Stopwatch age) {}

    private final CatalogEntry entry;
    private final ShardedQueue queue;
    private FilterDefinition definition;
    private volatile DedupKeys keys;
    private final Lifetime lifetime;
    private final List<Integer> shards;
    private final ShardRouter router;
    private final ShardedChanges changes;
    private volatile @Nullable Measured measured;

    ShardedFilter(CatalogEntry entry, ShardRouter router) {
        this.router = router;
        this.entry = entry;
        definition = entry.definition();
        keys = new DedupKeys(definition);
        lifetime = Lifetime.of(entry.definition().settings());
        shards = ContiguousSet.closedOpen(0, lifetime.shards()).asList();

        changes = new ShardedChanges(router, shards.size());
        queue = new ShardedQueue(router, shards);
    }

    /** One thread at a time. */
    @SuppressWarnings(
            "ReferenceEquality") // The catalog gives the same object until it changes, and equals may take long.
    void redefine(FilterDefinition next) {
        if (next != definition && !next.equals(definition)) {
            keys = new DedupKeys(next);
        }
        definition = next;
    }

    @Override
    public DedupKeys keys() {
        return keys;
    }

    @Override
    public CompletableFuture<Answers> change(SetChange change) {
        return completedFuture(changes.change(change, keys));
    }

    @Override
    public CompletableFuture<QueueChange.Result> change(QueueChange change) {
        return completedFuture(queue.change(change));
    }

    @Override
    public List<Item> failed(long from, int most) {
        return queue.failed(from, most);
    }

    @Override
    public void release(String idempotencyKey) {
        changes.release(keys.requestKey(idempotencyKey));
    }

    @Override
    public Answers check(UrlBatch urls) {
        HashedBatch batch = keys.hash(urls);
        boolean[] present = new boolean[batch.keys().size()];
        for (int start = 0; start < present.length; ) {
            SplitBatch run = new SplitBatch(batch, null, start, shards.size());
            router.send(
                    run.shards(),
                    (owner, owned, isRetry) -> new ShardCalls.Check(
                            entry.id(),
                            owned.stream()
                                    .map(shard -> run.keys(shard, Long.MIN_VALUE))
                                    .toList()),
                    answered -> run.copy(answered, present));
            start = run.end;
        }
        return batch.answer(present);
    }

    @Override
    public List<String> sample(int count) {
        UrlSample sample = new UrlSample(settings().sampleSize());
        router.send(shards, summaries(true), summary -> sample.include(requireNonNull(summary.sample())));
        return keys.draw(sample, count);
    }

    @Override
    public FilterSettings settings() {
        return entry.definition().settings();
    }

    @Override
    public FilterStats stats() {
        List<ShardCalls.Summary> summaries = new ArrayList<>();
        router.send(shards, summaries(false), summaries::add);
        return total(summaries);
    }

    private FilterStats total(List<ShardCalls.Summary> summaries) {
        return GenerationStats.totalOfShards(
                        lifetime.plan(),
                        summaries.stream().flatMap(it -> it.stats().stream()).toList())
                .with(summaries.stream().map(ShardCalls.Summary::queue).reduce(QueueCounts.EMPTY, QueueCounts::plus));
    }

    @Override
    public @Nullable FilterStats recentStats() {
        Measured last = measured;
        return last != null
                        && last.age.elapsed().compareTo(RECENT) < 0
                        && router.retries().membership().holdsLease()
                ? last.stats
                : null;
    }

    void measure() {
        try {
            if (router.retries().membership().holdsLease()) {
                List<ShardCalls.Summary> summaries = new ArrayList<>();
                router.sendOnce(new HashSet<>(shards), summaries(false), false, summaries::add);
                measured = new Measured(total(summaries), Stopwatch.createStarted());
            }
        } catch (Refusal | RetryableClusterException notNow) {
            measured = null;
        }
    }

    private ShardRouter.CallMaker<ShardCalls.Summary> summaries(boolean withSample) {
        return (owner, owned, isRetry) -> new ShardCalls.Summarize(entry.id(), owned, withSample);
    }
}
