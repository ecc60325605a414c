package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.index.LiveIndex;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.filter.Refusal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes feeds into the store as editions that no check sees yet, and throws away those that are done with. */
public final class FeedLoader {
    private final RuleStore store;
    private final LiveIndex index;
    private final AtomicInteger lastNumber = new AtomicInteger(StoreKeys.MANUAL_EDITION);
    private final AtomicInteger loading = new AtomicInteger();

    public FeedLoader(RuleStore store, LiveIndex index) {
        this.store = store;
        this.index = index;
    }

    /** Indexes the editions in use, and discards what an unfinished or replaced one has left. */
    void open(Map<Integer, Edition> inUse) {
        Set<Integer> leftOver = new HashSet<>();
        inUse.keySet().forEach(number -> lastNumber.accumulateAndGet(number, Math::max));
        RuleBatches live = new RuleBatches(index::add);
        store.scan(StoreKeys.start(StoreKeys.RULE), StoreKeys.end(StoreKeys.RULE), (key, value) -> {
            Edition edition = inUse.get(StoreKeys.edition(key));
            if (edition == null) {
                leftOver.add(StoreKeys.edition(key));
            } else if (StoreKeys.isRule(key)) {
                count(edition, key);
                live.add(key);
            }
            return true;
        });
        live.flush();
        for (int number : leftOver) {
            lastNumber.accumulateAndGet(number, Math::max);
            discard(number);
        }
    }

    Edition empty(String source) {
        return new Edition(lastNumber.incrementAndGet(), source);
    }

    /** Hands over an edition that is durable and indexed. A feed that is refused leaves nothing behind. */
    public <T> T load(String source, Feed feed, Function<Edition, T> use) {
        loading.incrementAndGet();
        try {
            return use.apply(stage(source, feed));
        } finally {
            loading.decrementAndGet();
        }
    }

    public boolean isLoading() {
        return loading.get() > 0;
    }

    private Edition stage(String source, Feed feed) {
        Edition edition = empty(source);
        try {
            RuleStore.Staging staging = store.stage();
            write(edition, feed, staging);
            applyCancellations(edition.number, staging);
            index.checkRoomFor(new PatternLimits().count(edition, store).memoryBytes());
            staging.finish();
            forEachBatch(edition, rules -> {
                index.add(rules);
                rules.forEach(rule -> count(edition, rule));
            });
            // With no block left, its exceptions would pass for an allow list.
            if (edition.rules.get() == 0 || (edition.hadBlock && edition.blocks == 0)) {
                throw Refusal.invalid(
                        "The feed has no usable rule: each block is cancelled by another line, such as a $badfilter.");
            }
            return edition;
        } catch (RuntimeException e) {
            discard(edition);
            throw e;
        }
    }

    public void forEachBatch(Edition edition, Consumer<List<byte[]>> consumer) {
        RuleBatches.scan(store, StoreKeys.editionStart(edition.number), StoreKeys.editionEnd(edition.number), consumer);
    }

    public void discard(Edition edition) {
        discard(edition.number);
        index.noteStale(edition.rules.get(), edition.mayHavePatterns());
    }

    private void discard(int number) {
        store.discard(StoreKeys.editionStart(number), StoreKeys.editionEnd(number));
    }

    private static void write(Edition edition, Feed feed, RuleStore.Staging staging) {
        int number = edition.number;
        RuleBatches batches = new RuleBatches(keys -> {
            // The store inserts sorted keys faster.
            keys.sort(Arrays::compareUnsigned);
            staging.write(keys.stream()
                    .map(key -> new RuleStore.Write(key, RuleNote.NOTHING))
                    .toList());
        });
        feed.readInto(new RuleSink() {
            @Override
            public void add(Target target, Tier tier) {
                edition.entriesRead++;
                edition.hadBlock |= tier.action == Action.BLOCK;
                batches.add(StoreKeys.rule(number, tier, target));
            }

            @Override
            public void cancel(Target target, Tier tier) {
                edition.entriesRead--;
                batches.add(StoreKeys.toggleCancelled(StoreKeys.rule(number, tier, target)));
            }

            @Override
            public void noteSkipped(SkippedLines skipped) {
                edition.skipped = skipped;
            }
        });
        batches.flush();
    }

    private void applyCancellations(int number, RuleStore.Staging staging) {
        store.scan(StoreKeys.cancellationsStart(number), StoreKeys.editionEnd(number), (key, value) -> {
            staging.write(
                    List.of(new RuleStore.Write(key, null), new RuleStore.Write(StoreKeys.toggleCancelled(key), null)));
            return true;
        });
    }

    private static void count(Edition edition, byte[] rule) {
        edition.rules.incrementAndGet();
        edition.blocks += StoreKeys.tier(rule).action == Action.BLOCK ? 1 : 0;
        edition.noteKindOf(rule);
    }
}
