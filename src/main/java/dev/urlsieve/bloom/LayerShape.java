package dev.urlsieve.bloom;

import com.google.common.math.LongMath;
import java.math.RoundingMode;

/** One layer's size, and how many keys each of its shards takes before it is sealed. */
public record LayerShape(Sizing sizing, int shards, long keysPerShard) {
    /** An array must be found one unbroken stretch of the heap, and can't pass 16 GiB. */
    private static final long MAX_SLAB_BYTES = 1L << 30;

    /** How many shards share an array. */
    int shardsPerSlab() {
        return (int) Math.max(1, Math.min(shards, MAX_SLAB_BYTES / bytesPerShard()));
    }

    public int slabs() {
        return (shards - 1) / shardsPerSlab() + 1;
    }

    public int shardsIn(int slab) {
        return Math.min(shardsPerSlab(), shards - slab * shardsPerSlab());
    }

    long bitsPerShard() {
        return LongMath.divide(sizing.bits(), shards, RoundingMode.CEILING);
    }

    long wordsPerShard() {
        return LongMath.divide(bitsPerShard(), Long.SIZE, RoundingMode.CEILING);
    }

    public long bytesPerShard() {
        return wordsPerShard() * Long.BYTES;
    }

    public long bytes() {
        return bytesPerShard() * shards;
    }
}
