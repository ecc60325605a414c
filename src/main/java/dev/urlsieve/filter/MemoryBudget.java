package dev.urlsieve.filter;

import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A share of the heap, so that running out is a refusal and not an OutOfMemoryError. */
public final class MemoryBudget {
    private static final double MEBIBYTE = 1 << 20;

    /** A fair share may grow to this many times what is then left for the others. */
    private static final int TIMES_WHAT_IS_LEFT = 15;

    private final long limitBytes;
    private final double heapShare;
    private final @Nullable Account inWhole;
    private long usedBytes;

    public MemoryBudget(long heapBytes, double heapShare) {
        this((long) (heapBytes * heapShare), heapShare, null);
    }

    private MemoryBudget(long limitBytes, double heapShare, @Nullable Account inWhole) {
        this.limitBytes = limitBytes;
        this.heapShare = heapShare;
        this.inWhole = inWhole;
    }

    /**
     * A part of this budget that always leaves room for the other parts. Those that compete end up with equal amounts
     * (Choudhury and Hahne, "Dynamic Queue Length Thresholds", 1998).
     */
    public MemoryBudget fairShare() {
        return new MemoryBudget(limitBytes, heapShare, openAccount());
    }

    private boolean hasRoomFor(long moreBytes) {
        return inWhole == null
                ? moreBytes <= limitBytes - usedBytes
                : usedBytes + moreBytes <= TIMES_WHAT_IS_LEFT * (inWhole.freeBytes() - moreBytes);
    }

    public Account openAccount() {
        return new Account();
    }

    public long limitBytes() {
        return limitBytes;
    }

    public synchronized long usedBytes() {
        return usedBytes;
    }

    /** After {@link Account#forceResize}: refuses if more is in use than this many times the limit. */
    public synchronized void checkWithin(double timesTheLimit, String purpose) {
        if (usedBytes > timesTheLimit * limitBytes) {
            throw new Refusal(
                    Refusal.Kind.NO_SPACE, purpose + " needs more of the heap than is free for filters. " + advice(0));
        }
    }

    /** What one holder has of the budget. Once closed it holds nothing, whatever it is asked. */
    public final class Account {
        private long heldBytes;
        private boolean closed;

        public boolean tryResize(long bytes) {
            synchronized (MemoryBudget.this) {
                if (bytes > heldBytes && !hasRoomFor(bytes - heldBytes)) {
                    return false;
                }
                forceResize(bytes);
                return true;
            }
        }

        /** For memory that can't be done without. It may overdraw the budget. */
        public void forceResize(long bytes) {
            synchronized (MemoryBudget.this) {
                if (!closed) {
                    usedBytes += bytes - heldBytes;
                    heldBytes = bytes;
                    if (inWhole != null) {
                        inWhole.forceResize(usedBytes);
                    }
                }
            }
        }

        private long freeBytes() {
            return limitBytes - usedBytes();
        }

        /** Refuses with a sentence that begins with {@code purpose}: "This filter needs ...". */
        public void reserve(long moreBytes, String purpose) {
            synchronized (MemoryBudget.this) {
                if (!tryResize(heldBytes + moreBytes)) {
                    throw shortfall(moreBytes, purpose);
                }
            }
        }

        /** The same, to a total. */
        public void resize(long bytes, String purpose) {
            synchronized (MemoryBudget.this) {
                reserve(bytes - heldBytes, purpose);
            }
        }

        /** For huge arrays, which can fail within the budget when the heap has no unbroken stretch for them. */
        public <T> T allocate(long moreBytes, String purpose, Supplier<T> allocation) {
            reserve(moreBytes, purpose);
            try {
                return allocation.get();
            } catch (OutOfMemoryError e) {
                reserve(-moreBytes, purpose);
                throw new Refusal(
                        Refusal.Kind.NO_SPACE,
                        purpose + " needs a longer free stretch of the heap than there is. Restart, or raise -Xmx.");
            }
        }

        public void close() {
            synchronized (MemoryBudget.this) {
                forceResize(0);
                closed = true;
            }
        }
    }

    private Refusal shortfall(long bytes, String purpose) {
        return new Refusal(
                Refusal.Kind.NO_SPACE,
                String.format(
                        Locale.ROOT,
                        "%s needs %.1f MiB, but only %.1f of the %.1f MiB for filters are free. %s",
                        purpose,
                        bytes / MEBIBYTE,
                        Math.max(0, limitBytes - usedBytes) / MEBIBYTE,
                        limitBytes / MEBIBYTE,
                        advice(bytes)));
    }

    private String advice(long moreBytes) {
        return "Delete a filter, or restart with a heap of at least -Xmx"
                + (long) Math.ceil((usedBytes + moreBytes) / heapShare / MEBIBYTE * 1.05) + "m.";
    }
}
