package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.pattern.RangeIndex;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.filter.Refusal;
import java.util.HashSet;
import java.util.Set;

/** What a source may have of the rules that are held whole in memory. */
final class PatternLimits {
    /** Every URL is tried against each of these. */
    static final int MAX_UNINDEXED = 100;

    private final Set<Target> unindexed = new HashSet<>();
    private long memoryBytes;

    /** Counts the edition's rules, and refuses if they are too many. */
    PatternLimits count(Edition edition, RuleStore store) {
        for (Tier tier : Tier.values()) {
            store.scan(
                    StoreKeys.rule(edition.number, tier, Scope.RANGE, RuleNote.NOTHING),
                    StoreKeys.tierEnd(edition.number, tier),
                    (key, value) -> {
                        count(StoreKeys.target(key));
                        return true;
                    });
        }
        return this;
    }

    void count(Target target) {
        if (target.scope() == Scope.RANGE) {
            memoryBytes += RangeIndex.BYTES_A_RANGE;
        } else if (target.scope().isPattern()) {
            UrlPattern pattern = target.compile();
            memoryBytes += pattern.memoryBytes();
            if (pattern.isUnindexed() && unindexed.add(target) && unindexed.size() > MAX_UNINDEXED) {
                throw Refusal.invalid(("A source can have at most %d patterns that need no fixed text of three"
                                + " characters, since every URL is tried against each. Narrow some, or leave them out.")
                        .formatted(MAX_UNINDEXED));
            }
        }
    }

    boolean hasUnindexed() {
        return !unindexed.isEmpty();
    }

    long memoryBytes() {
        return memoryBytes;
    }
}
