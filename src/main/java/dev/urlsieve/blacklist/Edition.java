package dev.urlsieve.blacklist;

import dev.urlsieve.filter.LookupCache;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** One loading of a source's rules: where they lie in the store, how many they are, and of which kinds. */
final class Edition {
    private static final int SCOPES = Scope.values().length;

    final int number;
    final String source;
    final AtomicLong rules = new AtomicLong();

    /** While it was staged: its rules with their repeats, less its cancellations. */
    long entriesRead;

    /** Changes after each commit to its rules, and before that is acknowledged. */
    volatile long version = LookupCache.newVersion();

    private final AtomicInteger kinds = new AtomicInteger();

    Edition(int number, String source) {
        this.number = number;
        this.source = source;
    }

    void noteKindOf(byte[] rule) {
        int kind = kind(StoreKeys.tier(rule), StoreKeys.scope(rule));
        if ((kinds.get() & kind) == 0) {
            kinds.getAndUpdate(known -> known | kind);
        }
    }

    /** Most feeds have rules of one kind, so a hit costs them one look-up or none. */
    boolean mayHave(Tier tier, Scope scope) {
        return (kinds.get() & kind(tier, scope)) != 0;
    }

    @SuppressWarnings("EnumOrdinal") // A bit set.
    private static int kind(Tier tier, Scope scope) {
        return 1 << (tier.ordinal() * SCOPES + scope.ordinal());
    }
}
