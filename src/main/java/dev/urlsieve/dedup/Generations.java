package dev.urlsieve.dedup;

import com.google.common.collect.Lists;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.sample.UrlSample;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A filter's live generations, oldest first. Only {@link #retainAbsent} may run beside a change. */
final class Generations {
    /** The start of the one generation of a filter with no ttl. */
    private static final long FOREVER = 0;

    private final Lifetime lifetime;
    private final ShardSpec spec;
    private final MemoryBudget budget;
    private final MemoryBudget.Account firstLayers;
    private final List<Generation> live = new CopyOnWriteArrayList<>();

    Generations(ShardSpec spec, MemoryBudget budget) {
        this.lifetime = spec.lifetime();
        this.spec = spec;
        this.budget = budget;
        firstLayers = reserveFirstLayers(spec, 1, budget);
        try {
            if (lifetime.generations() == 1) {
                startingAt(FOREVER);
            }
        } catch (RuntimeException e) {
            firstLayers.close();
            throw e;
        }
    }

    /** For all generations at once, so that a filter which was created can always take its n. */
    static MemoryBudget.Account reserveFirstLayers(ShardSpec spec, long states, MemoryBudget budget) {
        MemoryBudget.Account account = budget.openAccount();
        account.reserve(HeapFootprint.of(spec.plan().layer(0)) * spec.lifetime().generations() * states, "This filter");
        return account;
    }

    List<Generation> live() {
        return live;
    }

    void retainAbsent(Fingerprints keys, Selection selection, long now) {
        for (Generation generation : live) {
            if (isLive(generation, now)) {
                generation.retainAbsent(keys, selection);
            }
        }
    }

    /** The generation that takes new URLs now. */
    Generation open(long now) {
        Generation newest = live.isEmpty() ? null : live.get(live.size() - 1);
        return newest != null && now - newest.agesFrom < lifetime.openMillis()
                ? newest
                : startingAt(spec.generationStart().applyAsLong(now));
    }

    /** Begins that generation unless it is there. */
    Generation startingAt(long start) {
        for (Generation generation : live) {
            if (generation.start == start) {
                return generation;
            }
        }
        dropExpired(start);
        Generation generation = new Generation(start, spec.plan(), spec.sampleSize(), budget);
        live.add(generation);
        return generation;
    }

    int most() {
        return lifetime.generations();
    }

    void expire(long now) {
        if (lifetime.generations() > 1) {
            moveBackFromTheFuture(now);
            dropExpired(now);
        }
    }

    /**
     * Generations that were begun under a clock far ahead would outlive their ttl by as much. They go back to now or
     * later, a span apart, so none ends early. Nearer ones stay, as a new generation could get the same start.
     */
    private void moveBackFromTheFuture(long now) {
        long latest = spec.generationStart().applyAsLong(now + lifetime.openMillis() - 1);
        boolean isMoving = false;
        for (Generation generation : Lists.reverse(live)) {
            isMoving |= (generation.start - latest) / 2 > lifetime.liveMillis();
            if (isMoving) {
                generation.agesFrom = Math.min(generation.agesFrom, latest);
            }
            latest = generation.agesFrom - lifetime.openMillis();
        }
    }

    private void dropExpired(long now) {
        while (!live.isEmpty() && !isLive(live.get(0), now)) {
            live.remove(0).close();
        }
    }

    UrlSample sample() {
        return UrlSample.merge(live.stream().map(it -> it.sample).toList(), spec.sampleSize());
    }

    List<GenerationStats> stats() {
        return live.stream().map(Generation::stats).toList();
    }

    void close() {
        live.forEach(Generation::close);
        firstLayers.close();
    }

    private boolean isLive(Generation generation, long now) {
        return now - generation.agesFrom < lifetime.liveMillis();
    }
}
