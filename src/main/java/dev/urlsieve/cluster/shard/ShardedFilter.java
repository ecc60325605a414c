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
import dev.urlsieve.dedup.UrlSet;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.sample.UrlSample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A dedup filter as any member serves it. URLs are read and hashed here, and only fingerprints go to the owners. */
final class ShardedFilter implements UrlSet {
    private static final Duration RECENT = Duration.ofMinutes(1);

    private record Measured(FilterStats stats, Stopwatch age) {}

    private final CatalogEntry entry;
    private final DedupKeys keys;
    private final Lifetime lifetime;
    private final List<Integer> shards;
    private final ShardRouter router;
    private final ShardedChanges changes;
    private volatile @Nullable Measured measured;

    ShardedFilter(CatalogEntry entry, ShardRouter router) {
        this.router = router;
        this.entry = entry;
        keys = new DedupKeys(entry.definition());
        lifetime = Lifetime.of(entry.definition().settings());
        shards = ContiguousSet.closedOpen(0, lifetime.shards()).asList();

        changes = new ShardedChanges(router, keys, shards.size());
    }

    @Override
    public DedupKeys keys() {
        return keys;
    }

    @Override
    public CompletableFuture<Answers> change(boolean isAdd, UrlBatch urls, @Nullable String idempotencyKey) {
        return completedFuture(changes.change(isAdd, urls, idempotencyKey));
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
            SplitBatch run = new SplitBatch(batch, start, shards.size());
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
        return sample.draw(count, ThreadLocalRandom.current());
    }

    @Override
    public FilterSettings settings() {
        return entry.definition().settings();
    }

    @Override
    public FilterStats stats() {
        List<GenerationStats> stats = new ArrayList<>();
        router.send(shards, summaries(false), summary -> stats.addAll(summary.stats()));
        return GenerationStats.totalOfShards(lifetime.plan(), stats);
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
                List<GenerationStats> stats = new ArrayList<>();
                router.sendOnce(
                        new HashSet<>(shards), summaries(false), false, summary -> stats.addAll(summary.stats()));
                measured =
                        new Measured(GenerationStats.totalOfShards(lifetime.plan(), stats), Stopwatch.createStarted());
            }
        } catch (Refusal | RetryableClusterException notNow) {
            measured = null;
        }
    }

    private ShardRouter.CallMaker<ShardCalls.Summary> summaries(boolean withSample) {
        return (owner, owned, isRetry) -> new ShardCalls.Summarize(entry.id(), owned, withSample);
    }
}
