package dev.urlsieve.blacklist;

import com.google.common.collect.Lists;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks one batch. The Bloom filter clears nearly all candidates, and the store confirms each that is left. */
final class Matcher {
    @SuppressWarnings("ArrayRecordComponent") // Hits are never compared.
    private record Hit(int item, Scope scope, byte[] pattern, long hash) {}

    private final UrlBatch urls;
    private final Lineup lineup;
    private final RuleIndex index;
    private final RuleStore store;
    private final LookupCache cache;
    private final long now;
    private final boolean nameRules;

    private final CanonicalUrlReader reader = new CanonicalUrlReader();
    private final Candidates candidates;
    private final Answers answers;
    private final boolean[] decided;
    private final SortedMap<Integer, Rule> rules = new TreeMap<>();

    Matcher(UrlBatch urls, Lineup lineup, RuleIndex index, RuleStore store, Resources resources, boolean nameRules) {
        this.urls = urls;
        this.lineup = lineup;
        this.index = index;
        this.store = store;
        this.cache = resources.ruleCache();
        this.now = resources.clock().millis();
        this.nameRules = nameRules;
        candidates = new Candidates(index, urls.size());
        answers = new Answers(urls.size());
        decided = new boolean[urls.size()];
    }

    Outcome run() {
        for (int item = 0; item < urls.size(); item++) {
            try {
                candidates.addFor(item, urls.read(item, reader));
            } catch (InvalidUrlException e) {
                answers.reject(item, e.reason());
            }
            if (candidates.isFull()) {
                decideGroup();
            }
        }
        decideGroup();
        answers.failClosed();
        return new Outcome(answers, rules);
    }

    private void decideGroup() {
        Selection absent = Selection.all(candidates.keys);
        index.bloom.dropPresent(candidates.keys, absent);
        if (absent.size() < candidates.keys.size()) {
            List<Hit> hits = hits(absent.dropped(candidates.keys));
            for (Lineup.Table table : lineup.tables) {
                confirm(hits, table);
            }
        }
        candidates.clear();
    }

    private List<Hit> hits(boolean[] mightBeRule) {
        List<Hit> hits = new ArrayList<>();
        for (int candidate = 0; candidate < mightBeRule.length; candidate++) {
            if (mightBeRule[candidate]) {
                int item = candidates.item(candidate);
                hits.add(new Hit(
                        item,
                        candidates.scope(candidate),
                        candidates.pattern(candidate, urls.reread(item, reader)),
                        candidates.keys.low(candidate)));
            }
        }
        return hits;
    }

    private void confirm(List<Hit> hits, Lineup.Table table) {
        List<Hit> asked = new ArrayList<>();
        List<byte[]> keys = new ArrayList<>();
        for (Hit hit : hits) {
            if (!decided[hit.item] && table.edition().mayHave(table.tier(), hit.scope)) {
                asked.add(hit);
                keys.add(StoreKeys.rule(table.edition().number, table.tier(), hit.scope, hit.pattern));
            }
        }
        if (keys.isEmpty()) {
            return;
        }
        var values = lookUp(keys, asked, table.edition().version);
        for (int i = 0; i < asked.size(); i++) {
            int item = asked.get(i).item;
            byte[] value = values.get(i);
            if (!decided[item] && value != null && RuleNote.isLive(value, now)) {
                decided[item] = true;
                answers.set(item, table.tier().action == Action.BLOCK);
                if (nameRules) {
                    rules.put(item, RuleNote.decode(value).describe(keys.get(i), table.edition().source));
                }
            }
        }
    }

    private List<byte @Nullable []> lookUp(List<byte[]> keys, List<Hit> hits, long version) {
        var values = cache.get(version, keys, hits.stream().mapToLong(Hit::hash).toArray());
        List<Integer> missed = IntStream.range(0, keys.size())
                .filter(i -> values.get(i) == null)
                .boxed()
                .toList();
        var stored = store.get(Lists.transform(missed, keys::get));
        for (int n = 0; n < missed.size(); n++) {
            int i = missed.get(n);
            cache.put(version, keys.get(i), hits.get(i).hash, stored.get(n));
            values.set(i, stored.get(n));
        }
        values.replaceAll(value -> value == LookupCache.ABSENT ? null : value);
        return values;
    }
}
