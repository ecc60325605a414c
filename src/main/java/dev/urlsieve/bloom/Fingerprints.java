package dev.urlsieve.bloom;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.function.IntConsumer;

/** A batch of 128-bit key hashes. */
public final class Fingerprints implements Serializable {
    private static final long serialVersionUID = 1;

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

    /** For a key of two parts that don't lie side by side: the first one's hash, plus the second one's. */
    public void addSum(long high, long low, Hasher128 hasher, byte[] key, int from, int length) {
        HashValue128 hash = hasher.hashBytesTo128Bits(key, from, length);
        add(high + hash.getMostSignificantBits(), low + hash.getLeastSignificantBits());
    }

    public void add(long high, long low) {
        highs[size] = high;
        lows[size] = low;
        size++;
    }

    public void removeLast() {
        size--;
    }

    public void clear() {
        size = 0;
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

    public Fingerprints only(boolean[] wanted) {
        Fingerprints kept = new Fingerprints(size);
        for (int i = 0; i < size; i++) {
            if (wanted[i]) {
                kept.add(highs[i], lows[i]);
            }
        }
        return kept;
    }

    public static Fingerprints copyOf(Collection<Fingerprint> keys) {
        Fingerprints copy = new Fingerprints(keys.size());
        keys.forEach(key -> copy.add(key.high(), key.low()));
        return copy;
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(size);
        WordBlocks blocks = new WordBlocks();
        blocks.write(highs, 0, size, out);
        blocks.write(lows, 0, size, out);
    }

    /** Tells {@code beforeAllocating} how many keys the data claims to hold, so that it can refuse. */
    public static Fingerprints read(DataInput in, IntConsumer beforeAllocating) throws IOException {
        int size = Records.readCount(in, Integer.MAX_VALUE);
        beforeAllocating.accept(size);
        Fingerprints keys = new Fingerprints(size);
        keys.size = size;
        WordBlocks blocks = new WordBlocks();
        blocks.read(in, keys.highs, 0, size);
        blocks.read(in, keys.lows, 0, size);
        return keys;
    }
}
