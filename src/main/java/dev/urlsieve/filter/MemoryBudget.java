package dev.urlsieve.filter;

import java.util.Locale;

/** The share of the heap that filters may fill, so that running out is a refusal and not an OutOfMemoryError. */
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

    /** What one filter holds of the budget. */
    public final class Account {
        private long heldBytes;

        public boolean tryReserve(long bytes) {
            synchronized (MemoryBudget.this) {
                if (bytes > 0 && bytes > limitBytes - usedBytes) {
                    return false;
                }
                heldBytes += bytes;
                usedBytes += bytes;
                return true;
            }
        }

        /** Refuses with a sentence that begins with {@code purpose}: "This filter needs ...". */
        public void reserve(long bytes, String purpose) {
            if (!tryReserve(bytes)) {
                throw shortfall(bytes, purpose);
            }
        }

        public void release(long bytes) {
            tryReserve(-bytes);
        }

        public void releaseAll() {
            synchronized (MemoryBudget.this) {
                release(heldBytes);
            }
        }
    }

    private synchronized Refusal shortfall(long bytes, String purpose) {
        return new Refusal(
                Refusal.Kind.NO_SPACE,
                String.format(
                        Locale.ROOT,
                        "%s needs %.1f MiB, but only %.1f of the %.1f MiB for filters are free. "
                                + "Delete a filter, or restart with a heap of at least -Xmx%dm.",
                        purpose,
                        bytes / MEBIBYTE,
                        (limitBytes - usedBytes) / MEBIBYTE,
                        limitBytes / MEBIBYTE,
                        (long) Math.ceil((usedBytes + bytes) / heapShare / MEBIBYTE * 1.05)));
    }
}
