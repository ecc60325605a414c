package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.filter.LookupCache;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One loading of a source's rules: where they lie in the store, how many they are, and of which kinds. */
public final class Edition {
    private static final int MAX_NOTED = 1_000;
    private static final int SCOPES = Scope.values().length;
    private static final long BLOCKS = kinds((tier, scope) -> tier.action == Action.BLOCK);
    private static final long PATTERNS = kinds((tier, scope) -> scope.isPattern());

    public final int number;
    public final String source;
    final AtomicLong rules = new AtomicLong();

    /** Of a feed's rules, those that block. */
    long blocks;

    /** While it was staged, whether any rule blocked, even one that was then cancelled. */
    boolean hadBlock;

    /** While it was staged: its rules with their repeats, less its cancellations. */
    public long entriesRead;

    volatile SkippedLines skipped = SkippedLines.NONE;

    /** Changes after each commit to its rules, and before that is acknowledged. */
    public volatile long version = LookupCache.newVersion();

    /** Its source's, on this member since it was opened. Each edition takes it over from the last. */
    public volatile LongAdder hits = new LongAdder();

    /** Of all its rules, whatever their notes say. */
    @Nullable
    String category;

    Mode mode = Mode.ENFORCE;

    /** Of the rules as they were read. It is 0 in format 1. */
    long digest;

    volatile boolean isDiscarded;

    private final AtomicLong kinds = new AtomicLong();

    /** Those in its rules' notes. Past the most that it holds, there may be any. */
    private final Set<String> noted = ConcurrentHashMap.newKeySet();

    Edition(int number, String source) {
        this.number = number;
        this.source = source;
    }

    public Mode mode() {
        return mode;
    }

    /** The rule once for each of its categories. */
    public List<Rule> describe(byte[] key, byte[] value) {
        Target target = StoreKeys.target(key);
        Tier tier = StoreKeys.tier(key);
        RuleNote note = RuleNote.decode(value);
        Function<@Nullable String, Rule> inCategory = name -> new Rule(
                target.text(),
                target.scope(),
                tier.action,
                tier.isImportant(),
                source,
                note.reason(),
                note.expiresAt() == RuleNote.NEVER ? null : Instant.ofEpochMilli(note.expiresAt()),
                name,
                mode == Mode.MONITOR ? mode : null,
                note.createdBy() == null ? null : Instant.ofEpochMilli(note.createdAt()),
                note.createdBy());
        return note.categories().isEmpty()
                ? List.of(inCategory.apply(category))
                : note.categories().stream().map(inCategory).toList();
    }

    List<String> categories() {
        return category == null ? noted.stream().sorted().toList() : List.of(category);
    }

    boolean mayHaveAnyOf(Set<String> wanted) {
        return noted.size() > MAX_NOTED || (!noted.isEmpty() && !Collections.disjoint(noted, wanted));
    }

    void count(List<RuleBatches.Stored> batch) {
        rules.addAndGet(batch.size());
        byte[] lastNote = RuleNote.NOTHING;
        for (RuleBatches.Stored rule : batch) {
            blocks += StoreKeys.tier(rule.key()).action == Action.BLOCK ? 1 : 0;
            noteKindOf(rule.key());
            if (!Arrays.equals(rule.note(), lastNote)) {
                lastNote = rule.note();
                noteCategories(RuleNote.decode(lastNote));
            }
        }
    }

    void noteCategories(RuleNote note) {
        if (noted.size() <= MAX_NOTED) {
            noted.addAll(note.categories());
        }
    }

    void noteKindOf(byte[] rule) {
        long kind = kind(StoreKeys.tier(rule), StoreKeys.scope(rule));
        if ((kinds.get() & kind) == 0) {
            kinds.getAndUpdate(known -> known | kind);
        }
    }

    /** Most feeds have rules of one kind, so a hit costs them one look-up or none. */
    public boolean mayHave(Tier tier, Scope scope) {
        return (kinds.get() & kind(tier, scope)) != 0;
    }

    public boolean mayHave(Tier tier) {
        return (kinds.get() / kind(tier, Scope.URL) & ((1L << SCOPES) - 1)) != 0;
    }

    public boolean mayHaveAllows() {
        return (kinds.get() & ~BLOCKS) != 0;
    }

    boolean mayHavePatterns() {
        return (kinds.get() & PATTERNS) != 0;
    }

    public boolean isManual() {
        return number == StoreKeys.MANUAL_EDITION;
    }

    /** A source of nothing but allows, which then act on the other sources. */
    public boolean isAllowList() {
        return !isManual() && mayHaveAllows() && (kinds.get() & BLOCKS) == 0;
    }

    private static long kinds(BiPredicate<Tier, Scope> wanted) {
        return Stream.of(Tier.values())
                .flatMapToLong(tier -> Stream.of(Scope.values())
                        .filter(scope -> wanted.test(tier, scope))
                        .mapToLong(scope -> kind(tier, scope)))
                .sum();
    }

    @SuppressWarnings("EnumOrdinal") // A bit set.
    private static long kind(Tier tier, Scope scope) {
        return 1L << (tier.ordinal() * SCOPES + scope.ordinal());
    }
}
