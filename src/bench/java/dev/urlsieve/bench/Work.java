package dev.urlsieve.bench;

import java.util.Locale;

/** What the benchmarks time, in the order in which one filter goes through it. */
public enum Work {
    ADD,
    CHECK_PRESENT,
    CHECK_ABSENT;

    private static final int NEVER_ADDED = 1 << 30;

    int batchNumber(int batch) {
        return this == CHECK_ABSENT ? NEVER_ADDED + batch : batch;
    }

    /** A fast wrong answer is no result. */
    void verify(long yes, long asked, double rate) {
        long wrong = this == CHECK_ABSENT ? yes : asked - yes;
        double bound = 1.25 * rate * asked;
        if (wrong > (this == CHECK_PRESENT ? 0 : bound + 5 * Math.sqrt(bound))) {
            throw new IllegalStateException("%s: %d of %d answers were wrong".formatted(label(), wrong, asked));
        }
    }

    Pass verify(Pass pass, double rate) {
        verify(pass.yes(), pass.urls(), rate);
        return pass;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
