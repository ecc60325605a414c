package dev.urlsieve.blacklist;

import com.google.common.collect.Maps;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlBatch;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/** Judges URLs by the rules in force. */
record RuleMatcher(SourceTable sources, LiveIndex index, RuleStore store, Resources resources) {
    Verdicts check(UrlBatch urls, boolean explains) {
        return sources.check(lineup -> {
            HitLookup lookup = new HitLookup(
                    lineup, store, resources.ruleCache(), resources.clock().millis());
            // The index is read after the lineup, so it holds at least that lineup's rules.
            return new BatchCheck(urls, index.current(), lookup, explains).run();
        });
    }

    /** For each of these manual rules that has no effect on its own URL, by position, the rule that outranks it. */
    SortedMap<Integer, Rule> outranking(List<byte[]> keys) {
        boolean areAllBlocks = keys.stream().allMatch(key -> StoreKeys.tier(key).action == Action.BLOCK);
        if (areAllBlocks && !sources.manual.mayHaveAllows()) {
            return Collections.emptySortedMap();
        }
        SortedMap<Integer, Rule> rules = deciding(keys);
        rules.entrySet().removeIf(it -> it.getValue().action() == StoreKeys.tier(keys.get(it.getKey())).action);
        return rules;
    }

    /** For each rule's own URL, by position, the rule that blocks it. */
    SortedMap<Integer, Rule> blocking(List<byte[]> keys) {
        return Maps.filterValues(deciding(keys), rule -> rule.action() == Action.BLOCK);
    }

    private SortedMap<Integer, Rule> deciding(List<byte[]> keys) {
        return check(Entries.examples(keys), true).rules();
    }
}
