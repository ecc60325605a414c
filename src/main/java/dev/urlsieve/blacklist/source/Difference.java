package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import java.util.ArrayList;
import java.util.List;

/**
 * What one edition of a source would change in another.
 *
 * @param rules those of the new edition
 * @param addedRules the first few of those that are added
 */
public record Difference(long rules, long added, long dropped, List<Rule> addedRules, List<Rule> droppedRules) {
    private static final int MAX_EXAMPLES = 100;

    static Difference between(Edition old, Edition next, RuleStore store) {
        Lacking added = new Lacking(next, old, store);
        Lacking dropped = new Lacking(old, next, store);
        return new Difference(added.all, added.count, dropped.count, added.examples, dropped.examples);
    }

    /** The rules of one edition that another lacks. */
    private static final class Lacking {
        final List<Rule> examples = new ArrayList<>();
        long all;
        long count;

        Lacking(Edition edition, Edition other, RuleStore store) {
            RuleBatches.scan(store, edition.number, rules -> {
                var inOther = store.get(rules.stream()
                        .map(rule -> StoreKeys.inEdition(other.number, rule.key()))
                        .toList());
                all += rules.size();
                for (int i = 0; i < rules.size(); i++) {
                    if (inOther.get(i) == null && ++count <= MAX_EXAMPLES) {
                        examples.add(edition.describe(
                                        rules.get(i).key(), rules.get(i).note())
                                .get(0));
                    }
                }
            });
        }
    }
}
