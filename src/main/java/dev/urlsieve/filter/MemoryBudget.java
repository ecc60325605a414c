package dev.urlsieve.filter;

import java.util.Locale;
import java.util.function.Supplier;

/** A share of the heap, so that running out is a refusal and not an OutOfMemoryError. */
public final class MemoryBudget {
    private static final double MEBIBYTE = 1 << 20;

    private final long limitBytes;
    private final double heapShare;
    private long usedBytes;

    public MemoryBudget(long heapBytes, double heapShare) {
        this.limitBytes = (long) (heapBytes * heapShare);
        this.heapShare = heapShare;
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

    /** What one holder has of the budget. Once closed it holds nothing, whatever it is asked. */
    public final class Account {
        private long heldBytes;
        private boolean closed;

        public boolean tryResize(long bytes) {
            synchronized (MemoryBudget.this) {
                if (bytes > heldBytes && bytes - heldBytes > limitBytes - usedBytes) {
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
                }
            }
        }

        /** Refuses with a sentence that begins with {@code purpose}: "This filter needs ...". */
        public void reserve(long moreBytes, String purpose) {
            synchronized (MemoryBudget.this) {
                if (!tryResize(heldBytes + moreBytes)) {
                    throw shortfall(moreBytes, purpose);
                }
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
                        "%s needs %.1f MiB, but only %.1f of the %.1f MiB for filters are free. "
                                + "Delete a filter, or restart with a heap of at least -Xmx%dm.",
                        purpose,
                        bytes / MEBIBYTE,
                        Math.max(0, limitBytes - usedBytes) / MEBIBYTE,
                        limitBytes / MEBIBYTE,
                        (long) Math.ceil((usedBytes + bytes) / heapShare / MEBIBYTE * 1.05)));
    }
}
