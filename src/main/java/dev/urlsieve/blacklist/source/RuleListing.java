package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** All the live rules of some sources, to be read as a stream. */
public final class RuleListing {
    private final List<Edition> editions;
    private final RuleStore store;
    private final long now;

    private RuleListing(List<Edition> editions, RuleStore store, long now) {
        this.editions = editions;
        this.store = store;
        this.now = now;
    }

    public static RuleListing of(@Nullable String source, RuleSetSnapshot snapshot, RuleStore store, long now) {
        List<Edition> editions = snapshot.editions(source);
        if (source != null && editions.isEmpty()) {
            throw SourceInfo.missing(source);
        }
        return new RuleListing(
                editions.stream()
                        .filter(edition -> source != null || edition.mode == Mode.ENFORCE)
                        .toList(),
                store,
                now);
    }

    /** With each rule its tier, which tells the two kinds of exception apart. */
    public void forEach(BiConsumer<Rule, Tier> consumer) {
        for (Edition edition : editions) {
            RuleBatches.scan(
                    store,
                    edition.number,
                    rules -> rules.stream()
                            .filter(rule -> RuleNote.isLive(rule.note(), now))
                            .forEach(rule -> edition.describe(rule.key(), rule.note())
                                    .forEach(described -> consumer.accept(described, StoreKeys.tier(rule.key())))));
            if (edition.isDiscarded) {
                throw Refusal.unavailable("The source '" + edition.source + "' was replaced while it was read. Retry.");
            }
        }
    }
}
