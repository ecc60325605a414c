package dev.urlsieve.blacklist.source;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Categories;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a feed's rules into the store, under one edition's number. */
final class EditionWriter implements RuleSink {
    private static final Hasher64 HASHER = Hashing.xxh3_64();

    private final Edition edition;
    private final RuleStore store;
    private final RuleStore.Staging staging;
    private final RuleBatches batches = new RuleBatches(this::writeBatch);
    private @Nullable List<String> lastCategories;
    private boolean hasSeveralCategories;

    private byte[] note = RuleNote.NOTHING;

    private EditionWriter(Edition edition, RuleStore store) {
        this.edition = edition;
        this.store = store;
        staging = store.stage();
    }

    /** They are durable when it returns. */
    static void write(Edition edition, Feed feed, RuleStore store) {
        EditionWriter writer = new EditionWriter(edition, store);
        feed.readInto(writer);
        writer.batches.flush();
        writer.applyCancellations();
        writer.staging.finish();
    }

    @Override
    public void add(Target target, Tier tier) {
        edition.entriesRead++;
        edition.hadBlock |= tier.action == Action.BLOCK;
        write(StoreKeys.rule(edition.number, tier, target));
    }

    @Override
    public void cancel(Target target, Tier tier) {
        edition.entriesRead--;
        write(StoreKeys.toggleCancelled(StoreKeys.rule(edition.number, tier, target)));
    }

    @Override
    public void useNote(RuleNote given) {
        boolean isManual = edition.source.equals(SourceInfo.MANUAL);
        // A folder's name would take a manual rule out of every policy that doesn't name it.
        boolean keepsCategories = edition.category == null && (!isManual || given.createdBy() != null);
        RuleNote kept = keepsCategories ? given : given.in(List.of());
        note = (isManual ? kept : kept.unsigned()).encode();
        hasSeveralCategories |= lastCategories != null && !lastCategories.equals(kept.categories());
        lastCategories = kept.categories();
    }

    @Override
    public void noteSkipped(SkippedLines skipped) {
        edition.skipped = skipped;
    }

    private void write(byte[] key) {
        // A sum, so that the order of a feed's lines makes no difference.
        int start = StoreKeys.TIER_AT;
        edition.digest += HASHER.hashBytesToLong(key, start, key.length - start);
        batches.add(key, note);
    }

    private void writeBatch(List<RuleBatches.Stored> rules) {
        // The store inserts sorted keys faster.
        rules.sort(Comparator.comparing(RuleBatches.Stored::key, Arrays::compareUnsigned));
        List<byte @Nullable []> stored = hasSeveralCategories ? store.get(RuleBatches.keys(rules)) : null;
        List<RuleStore.Write> writes = new ArrayList<>(rules.size());
        for (int i = 0; i < rules.size(); i++) {
            RuleBatches.Stored rule = rules.get(i);
            byte[] earlier = stored == null
                    ? null
                    : i > 0 && Arrays.equals(rules.get(i - 1).key(), rule.key())
                            ? writes.get(i - 1).value()
                            : stored.get(i);
            writes.add(new RuleStore.Write(rule.key(), earlier == null ? rule.note() : joined(earlier, rule.note())));
        }
        staging.write(writes);
    }

    /** A rule that several of an archive's folders list is in all those categories. */
    private static byte[] joined(byte[] earlier, byte[] later) {
        RuleNote both = RuleNote.decode(earlier).withCategoriesOf(RuleNote.decode(later));
        if (both.categories().size() > Categories.MAX_COUNT) {
            throw Refusal.invalid("A rule is in more than " + Categories.MAX_COUNT
                    + " categories. Choose fewer of the file's folders, or give all of it one category.");
        }
        return both.encode();
    }

    private void applyCancellations() {
        store.scan(StoreKeys.cancellationsStart(edition.number), StoreKeys.editionEnd(edition.number), (key, value) -> {
            staging.write(
                    List.of(new RuleStore.Write(key, null), new RuleStore.Write(StoreKeys.toggleCancelled(key), null)));
            return true;
        });
    }
}
