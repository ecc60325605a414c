package dev.urlsieve.blacklist.match;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.blacklist.index.LiveIndex;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.source.PolicyTable;
import dev.urlsieve.blacklist.source.RuleSetSnapshot;
import dev.urlsieve.blacklist.source.SourceTable;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlBatch;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Judges URLs by the rules in force. */
public record RuleMatcher(
        SourceTable sources, PolicyTable policies, LiveIndex index, RuleStore store, Resources resources) {
    public Verdicts check(UrlBatch urls, Check check) {
        return sources.check(snapshot -> check(urls, check, snapshot, store));
    }

    /** Null if it would have to wait for the store or for a change. */
    public @Nullable Verdicts checkInMemory(UrlBatch urls, Check check) {
        try {
            return sources.tryCheck(snapshot -> check(urls, check, snapshot, null));
        } catch (HitLookup.NotCached e) {
            return null;
        }
    }

    private Verdicts check(UrlBatch urls, Check check, RuleSetSnapshot snapshot, @Nullable RuleStore from) {
        HitLookup lookup = new HitLookup(
                snapshot,
                check.policy() == null ? null : policies.get(check.policy()),
                from,
                resources.ruleCache(),
                resources.clock().millis());
        // The index is read after the snapshot, so it holds at least that snapshot's rules.
        return new BatchCheck(urls, index.current(), lookup, check).run();
    }

    /** For each of these manual rules that has no effect on its own URL, by position, the rule that outranks it. */
    public SortedMap<Integer, Rule> outranking(List<byte[]> keys) {
        boolean areAllBlocks = keys.stream().allMatch(key -> StoreKeys.tier(key).action == Action.BLOCK);
        if (areAllBlocks && !sources.manual.mayHaveAllows()) {
            return Collections.emptySortedMap();
        }
        SortedMap<Integer, Rule> rules = deciding(keys);
        rules.entrySet().removeIf(it -> it.getValue().action() == StoreKeys.tier(keys.get(it.getKey())).action);
        return rules;
    }

    /** For each rule's own URL, by position, the rule that blocks it. */
    public SortedMap<Integer, Rule> blocking(List<byte[]> keys) {
        return Maps.filterValues(deciding(keys), rule -> rule.action() == Action.BLOCK);
    }

    private SortedMap<Integer, Rule> deciding(List<byte[]> keys) {
        // For each rule a URL that it would match, or an invalid item.
        List<String> examples = Lists.transform(
                keys, key -> Strings.nullToEmpty(StoreKeys.target(key).example()));
        return check(UrlBatch.of(examples, Integer.MAX_VALUE), new Check(Check.Detail.RULE))
                .rules();
    }
}
