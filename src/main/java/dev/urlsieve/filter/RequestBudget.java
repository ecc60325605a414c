package dev.urlsieve.filter;

import java.util.concurrent.Semaphore;

/** The share of the heap for requests in flight. Large ones can't take all of it, and so can't shut small ones out. */
public final class RequestBudget {
    /** An item's bounds, fingerprint, answer, journal entry and place in a set, apart from its text. */
    public static final int ITEM_BYTES = 160;

    private static final int UNIT_BYTES = 1024;
    private static final int SMALL_REQUEST_UNITS = 2048;
    private static final double LARGE_SHARE = 0.85;

    private final Semaphore all;
    private final Semaphore large;
    private final int largeUnits;

    public RequestBudget(long bytes) {
        int units = (int) (bytes / UNIT_BYTES);
        largeUnits = (int) (units * LARGE_SHARE);
        all = new Semaphore(units);
        large = new Semaphore(largeUnits);
    }

    public Lease newLease() {
        return new Lease();
    }

    /** It refuses what isn't free, and never waits. */
    public final class Lease {
        private int units;
        private int largeUnitsHeld;

        public boolean isEmpty() {
            return units == 0;
        }

        public void add(long bytes) {
            resize((long) units * UNIT_BYTES + bytes);
        }

        public void drop(long bytes) {
            resize((long) units * UNIT_BYTES - bytes);
        }

        /** For large arrays, which can fail within the budget when the heap has no unbroken stretch for them. */
        public void allocate(long bytes, Runnable allocation) {
            add(bytes);
            try {
                allocation.run();
            } catch (OutOfMemoryError e) {
                throw inUse();
            }
        }

        public void resize(long bytes) {
            long total = (bytes + UNIT_BYTES - 1) / UNIT_BYTES;
            if (total > Math.max(largeUnits, SMALL_REQUEST_UNITS)) {
                throw Refusal.tooLarge("This request is too large for the heap. Split it, use import, or raise -Xmx.");
            }
            largeUnitsHeld = move(large, largeUnitsHeld, total > SMALL_REQUEST_UNITS ? (int) total : 0);
            units = move(all, units, (int) total);
        }

        private int move(Semaphore pool, int held, int wanted) {
            if (wanted < held) {
                pool.release(held - wanted);
            } else if (wanted > held && !pool.tryAcquire(wanted - held)) {
                throw inUse();
            }
            return wanted;
        }
    }

    private static Refusal inUse() {
        return Refusal.unavailable(
                "The memory for requests is in use. Retry, or send fewer or smaller batches at once.");
    }
}
