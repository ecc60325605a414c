package dev.urlsieve.bloom;

/** Where a fingerprint's bits lie. Stored filters depend on this, so a test pins it. */
public final class Positions {
    private static final long ODD_MULTIPLIER = 0xD6E8FEB86659FD93L;

    private Positions() {}

    public static int shard(long high, int shards) {
        return (int) (((high >>> 32) * shards) >>> 32);
    }

    /**
     * Double hashing, with each 64-bit value mixed before it is scaled to the shard. Unmixed, a small filter has only
     * m^2 different sets of positions, and misses the formula when P is tiny.
     */
    static long bit(long high, long low, int probe, long bitsInShard) {
        return scaled(value(high, low, probe), bitsInShard);
    }

    static long value(long high, long low, int probe) {
        return low + probe * step(high);
    }

    /** From one probe's value to the next. */
    static long step(long high) {
        return high | 1;
    }

    static long scaled(long value, long bitsInShard) {
        long mixed = (value ^ value >>> 32) * ODD_MULTIPLIER;
        return Math.multiplyHigh(mixed >>> 1, bitsInShard << 1);
    }
}
