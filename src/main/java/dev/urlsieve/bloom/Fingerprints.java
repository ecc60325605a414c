package dev.urlsieve.bloom;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;

/** A batch of 128-bit key hashes. */
public final class Fingerprints {
    final long[] highs;
    final long[] lows;
    private int size;

    public Fingerprints(int capacity) {
        highs = new long[capacity];
        lows = new long[capacity];
    }

    /** A secret seed makes it hard for a crawled site to prepare URLs that collide. */
    public static Hasher128 hasher(long seed) {
        return Hashing.xxh3_128(seed);
    }

    public void add(Hasher128 hasher, byte[] key, int from, int length) {
        HashValue128 hash = hasher.hashBytesTo128Bits(key, from, length);
        add(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    public void add(long high, long low) {
        highs[size] = high;
        lows[size] = low;
        size++;
    }

    public int size() {
        return size;
    }

    public long high(int index) {
        return highs[index];
    }

    public long low(int index) {
        return lows[index];
    }

    public Fingerprint get(int index) {
        return new Fingerprint(highs[index], lows[index]);
    }
}
