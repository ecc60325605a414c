package dev.urlsieve.dedup;

import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.sample.UrlSample;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A filter's live generations, oldest first. Only {@link #dropPresent} may run beside a change. */
final class Generations {
    /** The start of the one generation of a filter with no ttl. */
    private static final long FOREVER = 0;

    private final Lifetime lifetime;
    private final int sampleSize;
    private final MemoryBudget budget;
    private final MemoryBudget.Account firstLayers;
    private final List<Generation> live = new CopyOnWriteArrayList<>();

    Generations(FilterSettings settings, MemoryBudget budget) {
        this.lifetime = Lifetime.of(settings);
        this.sampleSize = settings.sampleSize();
        this.budget = budget;
        firstLayers = reserveFirstLayers(lifetime, budget);
        try {
            if (settings.ttl() == null) {
                startingAt(FOREVER);
            }
        } catch (RuntimeException e) {
            firstLayers.close();
            throw e;
        }
    }

    /** For all generations at once, so that a filter which was created can always take its n. */
    static MemoryBudget.Account reserveFirstLayers(Lifetime lifetime, MemoryBudget budget) {
        MemoryBudget.Account account = budget.openAccount();
        account.reserve(HeapFootprint.of(lifetime.plan().layer(0)) * lifetime.generations(), "This filter");
        return account;
    }

    List<Generation> live() {
        return live;
    }

    void dropPresent(Fingerprints keys, Selection selection, long now) {
        for (Generation generation : live) {
            if (isLive(generation, now)) {
                generation.dropPresent(keys, selection);
            }
        }
    }

    /** The generation that takes new URLs now. */
    Generation open(long now) {
        Generation newest = live.isEmpty() ? null : live.get(live.size() - 1);
        return newest != null && now - newest.start < lifetime.openMillis() ? newest : startingAt(now);
    }

    /** Begins that generation unless it is there. */
    Generation startingAt(long start) {
        for (Generation generation : live) {
            if (generation.start == start) {
                return generation;
            }
        }
        expire(start);
        Generation generation = new Generation(start, lifetime.plan(), sampleSize, budget);
        live.add(generation);
        return generation;
    }

    int most() {
        return lifetime.generations();
    }

    void expire(long now) {
        while (!live.isEmpty() && !isLive(live.get(0), now)) {
            live.remove(0).close();
        }
    }

    UrlSample sample() {
        return UrlSample.merge(live.stream().map(it -> it.sample).toList(), sampleSize);
    }

    FilterStats stats() {
        List<LayerStats> layers =
                live.stream().flatMap(it -> it.layers().stream()).toList();
        long added = layers.stream().mapToLong(LayerStats::insertions).sum();
        // A false positive can be removed without ever having been counted.
        return new FilterStats(
                Math.max(
                        0,
                        added
                                - live.stream()
                                        .mapToLong(Generation::removedCount)
                                        .sum()),
                layers);
    }

    void close() {
        live.forEach(Generation::close);
        firstLayers.close();
    }

    private boolean isLive(Generation generation, long now) {
        return now - generation.start < lifetime.liveMillis();
    }
}
