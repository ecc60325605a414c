package dev.urlsieve.blacklist.source;

import com.google.common.collect.Sets;
import dev.urlsieve.blacklist.index.LiveIndex;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.filter.Refusal;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings editions into the store and the index before any check sees them, and takes out those that are done with. */
public final class FeedLoader {
    private final RuleStore store;
    private final LiveIndex index;
    private final AtomicInteger lastNumber = new AtomicInteger(StoreKeys.MANUAL_EDITION);
    private final AtomicInteger loading = new AtomicInteger();

    /** The editions that are kept for a rollback, and so are left out of the index. */
    private final Set<Integer> retired = ConcurrentHashMap.newKeySet();

    public FeedLoader(RuleStore store, LiveIndex index) {
        this.store = store;
        this.index = index;
    }

    /** Indexes the editions in use, and discards what an unfinished or replaced one has left. */
    void open(List<Edition> inUse, List<Edition> previous) {
        previous.forEach(edition -> retired.add(edition.number));
        Set<Integer> kept = new HashSet<>(retired);
        inUse.forEach(edition -> kept.add(edition.number));
        List<Integer> stored = RuleBatches.editions(store);
        lastNumber.set(Collections.max(Sets.union(kept, Set.copyOf(stored))));
        stored.stream().filter(number -> !kept.contains(number)).forEach(this::discard);
        inUse.forEach(this::index);
    }

    Edition empty(String source) {
        return new Edition(lastNumber.incrementAndGet(), source);
    }

    /** Hands over an edition that is durable and indexed. A feed that is refused leaves nothing behind. */
    public <T> T load(String source, Feed feed, @Nullable String category, Mode mode, Function<Edition, T> use) {
        return whileLoading(() -> {
            Edition edition = empty(source);
            edition.category = category;
            edition.mode = mode;
            try {
                stage(edition, feed);
                index(edition);
                // With no block left, its exceptions would pass for an allow list.
                if (edition.rules.get() == 0 || (edition.hadBlock && edition.blocks == 0)) {
                    throw Refusal.invalid(
                            "The feed has no usable rule: each block is cancelled by another line, such as a $badfilter.");
                }
            } catch (RuntimeException e) {
                discard(edition);
                throw e;
            }
            return use.apply(edition);
        });
    }

    /** What a feed would change in a source. No check sees its rules, and they are discarded. */
    public Difference compare(String source, Feed feed, SourceTable sources) {
        return whileLoading(() -> {
            Edition staged = empty(source);
            try {
                stage(staged, feed);
                return sources.readSteadily(snapshot -> Difference.between(
                        snapshot.editions(source).stream().findAny().orElseGet(() -> empty(source)), staged, store));
            } finally {
                discard(staged.number);
            }
        });
    }

    /** Indexes a retired edition again, and then has it put in use. */
    void restore(Edition edition, Runnable use) {
        whileLoading(() -> {
            index.checkRoomFor(new PatternLimits().count(edition, store).memoryBytes());
            long rules = edition.rules.get();
            retired.remove(edition.number);
            try {
                index(edition);
                use.run();
                return true;
            } catch (RuntimeException e) {
                edition.rules.set(rules);
                retire(edition);
                throw e;
            }
        });
    }

    /** Whether an index that is built now must have that edition's rules. */
    public boolean isWanted(int edition) {
        return !retired.contains(edition);
    }

    public boolean isLoading() {
        return loading.get() > 0;
    }

    public void forEachBatch(Edition edition, Consumer<List<RuleBatches.Stored>> consumer) {
        RuleBatches.scan(store, edition.number, consumer);
    }

    /** Its rules stay in the store, and leave the index when that is next built. */
    void retire(Edition edition) {
        if (retired.add(edition.number)) {
            index.noteStale(edition.rules.get(), edition.mayHavePatterns());
        }
    }

    public void discard(Edition edition) {
        retire(edition);
        edition.isDiscarded = true;
        discard(edition.number);
    }

    private void discard(int number) {
        retired.remove(number);
        store.discard(StoreKeys.editionStart(number), StoreKeys.editionEnd(number));
    }

    private <T> T whileLoading(Supplier<T> work) {
        loading.incrementAndGet();
        try {
            return work.get();
        } finally {
            loading.decrementAndGet();
        }
    }

    private void stage(Edition edition, Feed feed) {
        EditionWriter.write(edition, feed, store);
        index.checkRoomFor(new PatternLimits().count(edition, store).memoryBytes());
    }

    private void index(Edition edition) {
        edition.rules.set(0);
        edition.blocks = 0;
        forEachBatch(edition, rules -> {
            index.add(RuleBatches.keys(rules));
            edition.count(rules);
        });
    }
}
