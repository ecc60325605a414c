package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.filter.LookupCache;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** One loading of a source's rules: where they lie in the store, how many they are, and of which kinds. */
public final class Edition {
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

    private final AtomicLong kinds = new AtomicLong();

    Edition(int number, String source) {
        this.number = number;
        this.source = source;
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
