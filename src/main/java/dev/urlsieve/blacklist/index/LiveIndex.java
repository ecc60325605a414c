package dev.urlsieve.blacklist.index;

import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The index that checks use. While a fresh one is being built, new rules go into both. */
public final class LiveIndex {
    private static final double MAX_STALE_SHARE = 0.1;
    private static final double HEADROOM = 1.5;

    private final FilterDefinition definition;
    private final MemoryBudget budget;
    private volatile RuleIndex current;
    private @Nullable RuleIndex next;
    private long staleRules;
    private boolean hasStalePatterns;
    private boolean closed;

    public LiveIndex(FilterDefinition definition, long likelyRules, MemoryBudget budget) {
        this.definition = definition;
        this.budget = budget;
        long expected = definition.settings().expectedInsertions();
        try {
            current = new RuleIndex(definition, Math.max(expected, likelyRules), 0, budget);
        } catch (Refusal noMemory) {
            // The guess may count the leftovers of an unfinished feed, which go only once the blacklist is open.
            current = new RuleIndex(definition, expected, 0, budget);
        }
    }

    public RuleIndex current() {
        return current;
    }

    /** Must come before a check can find the rules in the store. */
    public synchronized void add(List<byte[]> rules) {
        current.add(rules);
        try {
            addToNext(rules);
        } catch (Refusal noMemory) {
            abandonNext();
        }
    }

    /** Refuses unless that much more would fit. What a refused feed had taken would stay until the next rebuild. */
    public void checkRoomFor(long bytes) {
        MemoryBudget.Account trial = budget.openAccount();
        trial.reserve(bytes, "This feed");
        trial.close();
    }

    public synchronized void noteStale(long rules, boolean includePatterns) {
        staleRules += rules;
        hasStalePatterns |= includePatterns;
    }

    public synchronized boolean isOutgrownOrStale(long rules) {
        // A pattern that isn't indexed slows every check, so even one must not linger.
        return layers().size() > 1
                || staleRules > MAX_STALE_SHARE * rules
                || (hasStalePatterns && current.patterns.hasUnindexed());
    }

    /** No rule may be between {@link #add} and its commit at this moment, or neither way would bring it in. */
    public synchronized void beginNext(long rules) {
        long expected = definition.settings().expectedInsertions();
        if (!closed) {
            QueryIndex queries = current.queries;
            next = new RuleIndex(
                    definition,
                    rules <= expected ? expected : (long) (rules * HEADROOM),
                    queries == null ? 0 : queries.size(),
                    budget);
            staleRules = 0;
            hasStalePatterns = false;
        }
    }

    /** Fills the index that was begun with the wanted editions in the store, and puts it in use. */
    public void finishNext(RuleStore store, IntPredicate isWanted) {
        try {
            for (int edition : RuleBatches.editions(store)) {
                if (isWanted.test(edition)) {
                    RuleBatches.scan(store, edition, rules -> addToNext(RuleBatches.keys(rules)));
                }
            }
            useNext();
        } finally {
            abandonNext();
        }
    }

    public synchronized List<LayerStats> layers() {
        return current.bloom.stats();
    }

    public synchronized Stream<Target> sample() {
        return current.sample(ThreadLocalRandom.current());
    }

    public synchronized void close() {
        closed = true;
        abandonNext();
        current.close();
    }

    private synchronized void addToNext(List<byte[]> rules) {
        if (next != null) {
            next.add(rules);
        }
    }

    private synchronized void useNext() {
        if (next != null) {
            current.close();
            current = next;
            next = null;
        }
    }

    private synchronized void abandonNext() {
        if (next != null) {
            next.close();
            next = null;
        }
    }
}
