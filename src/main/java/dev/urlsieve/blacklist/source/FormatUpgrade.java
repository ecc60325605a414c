package dev.urlsieve.blacklist.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.urlsieve.blacklist.index.LiveIndex;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Brings a store from format 1 to 2, in which URL and prefix rules are spelt with no www., no closing slash and sorted
 * parameters. Rules keep their scope, action and note. It can be stopped and run again at any point.
 */
public final class FormatUpgrade {
    private static final byte FORMAT = 2;

    private final RuleStore store;
    private final SourceTable sources;
    private final LiveIndex index;
    private final ManualRules manual;
    private final CanonicalUrlReader reader = new CanonicalUrlReader();
    private boolean isDone;

    public FormatUpgrade(RuleStore store, SourceTable sources, LiveIndex index, ManualRules manual) {
        this.store = store;
        this.sources = sources;
        this.index = index;
        this.manual = manual;
        store.scan(StoreKeys.start(StoreKeys.FORMAT), StoreKeys.end(StoreKeys.FORMAT), (key, value) -> {
            isDone = true;
            return false;
        });
    }

    /** Must come before the first check, and before any change in format 2. */
    public synchronized void run() {
        if (isDone) {
            return;
        }
        manual.betweenChanges(() -> {
            for (Edition edition : sources.storedEditions()) {
                RuleBatches.scan(store, edition.number, rules -> respell(rules, edition));
            }
        });
        store.commit(List.of(new RuleStore.Write(StoreKeys.start(StoreKeys.FORMAT), new byte[] {FORMAT})));
        isDone = true;
    }

    /** Of rules that become one, the one that lasts longest gives its note. */
    private void respell(List<RuleBatches.Stored> rules, Edition edition) {
        List<RuleStore.Write> writes = new ArrayList<>();
        Map<byte[], byte[]> notes = new TreeMap<>(Arrays::compareUnsigned);
        for (byte[] old : RuleBatches.keys(rules)) {
            byte[] key = StoreKeys.rule(edition.number, StoreKeys.tier(old), respell(StoreKeys.target(old)));
            if (!Arrays.equals(old, key)) {
                writes.add(new RuleStore.Write(old, null));
                notes.merge(key, requireNonNull(store.get(List.of(old)).get(0)), FormatUpgrade::longerLived);
            }
        }
        int gone = writes.size();
        List<byte[]> keys = List.copyOf(notes.keySet());
        var stored = store.get(keys);
        for (int i = 0; i < keys.size(); i++) {
            byte[] twin = stored.get(i);
            byte[] note = requireNonNull(notes.get(keys.get(i)));
            writes.addAll(ManualRules.writesFor(keys.get(i), twin == null ? note : longerLived(twin, note)));
            gone -= twin == null ? 1 : 0;
        }
        index.add(keys);
        store.commit(writes);
        edition.rules.addAndGet(-gone);
        edition.version = LookupCache.newVersion();
        index.noteStale(keys.size(), false);
    }

    private Target respell(Target target) {
        if (target.scope() != Scope.URL && target.scope() != Scope.PREFIX) {
            return target;
        }
        byte[] text = ("http://" + target.pattern()).getBytes(ISO_8859_1);
        try {
            CanonicalUrl url = reader.read(text, 0, text.length);
            return target.scope() == Scope.URL
                    ? Target.page(url)
                    : new Target(Scope.PREFIX, target.pattern().substring(url.hostStartAfterWww() - url.hostStart()));
        } catch (InvalidUrlException e) {
            throw new IllegalStateException("a canonical URL is valid", e);
        }
    }

    private static byte[] longerLived(byte[] one, byte[] other) {
        return RuleNote.decode(other).expiresAt() > RuleNote.decode(one).expiresAt() ? other : one;
    }
}
