package dev.urlsieve.blacklist.match;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.blacklist.index.Hit;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.blacklist.source.RuleSetSnapshot;
import dev.urlsieve.filter.LookupCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Confirms hits in the store, by way of the cache. With no store, a hit that the cache lacks ends the check. */
record HitLookup(
        RuleSetSnapshot snapshot,
        @Nullable Policy policy,
        @Nullable RuleStore store,
        LookupCache cache,
        long now) {
    static final class NotCached extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotCached() {
            super(null, null, false, false);
        }
    }
    /** By subject, all its matches. */
    Map<Integer, List<Match>> matches(List<Hit> hits) {
        Map<Integer, List<Match>> matches = Maps.newHashMapWithExpectedSize(hits.size());
        for (RuleSetSnapshot.Table table : snapshot.tables) {
            if (table.edition().mayHave(table.tier()) && (policy == null || policy.mayTake(table.edition()))) {
                confirm(hits, table, matches);
            }
        }
        return matches;
    }

    private void confirm(List<Hit> hits, RuleSetSnapshot.Table table, Map<Integer, List<Match>> matches) {
        List<Hit> asked = new ArrayList<>();
        List<byte[]> keys = new ArrayList<>();
        for (Hit hit : hits) {
            if (table.edition().mayHave(table.tier(), hit.scope())
                    && (table.tier().action == Action.BLOCK || hit.reach() != Hit.Reach.PART_OF_QUERY)) {
                asked.add(hit);
                keys.add(StoreKeys.rule(table.edition().number, table.tier(), hit.scope(), hit.pattern()));
            }
        }
        if (keys.isEmpty()) {
            return;
        }
        var values = lookUp(keys, asked, table.edition().version);
        for (int i = 0; i < asked.size(); i++) {
            byte[] value = values.get(i);
            if (value != null
                    && RuleNote.isLive(value, now)
                    && (policy == null || policy.takes(table.edition(), table.tier(), value))) {
                matches.computeIfAbsent(asked.get(i).subject(), subject -> new ArrayList<>(1))
                        .add(new Match(table.edition(), table.tier(), asked.get(i), keys.get(i), value, policy));
            }
        }
    }

    private List<byte @Nullable []> lookUp(List<byte[]> keys, List<Hit> hits, long version) {
        var values = cache.get(version, keys, hits.stream().mapToLong(Hit::hash).toArray());
        List<Integer> missed = IntStream.range(0, keys.size())
                .filter(i -> values.get(i) == null)
                .boxed()
                .toList();
        if (store == null && !missed.isEmpty()) {
            throw new NotCached();
        }
        List<byte @Nullable []> stored = store == null ? List.of() : store.get(Lists.transform(missed, keys::get));
        for (int n = 0; n < missed.size(); n++) {
            int i = missed.get(n);
            cache.put(version, keys.get(i), hits.get(i).hash(), stored.get(n));
            values.set(i, stored.get(n));
        }
        values.replaceAll(value -> value == LookupCache.ABSENT ? null : value);
        return values;
    }
}
