package dev.urlsieve.filter;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Recent answers from a store, compared by their whole key. They lie in a ring of bytes, where the newest overwrite the
 * oldest. With Caffeine in the same memory, which holds fewer, blocked checks ran at 0.72x on a first hit and 0.22x on
 * a repeat.
 *
 * <p>Nothing is ever invalidated. An entry carries the version of the data that it came from, and changed data takes
 * a {@link #newVersion}.
 */
public final class LookupCache {
    /** Stands for a key that the store doesn't have. Compare by identity. */
    @SuppressWarnings("MutablePublicArray") // It is empty.
    public static final byte[] ABSENT = new byte[0];

    private static final int MAX_BYTES = 1 << 30;
    private static final int BYTES_A_SLOT = 48;

    /** Slots that a key may use. They share a cache line, more or less. */
    private static final int WAYS = 4;

    // An entry is its version, the key's length, the value's length or -1, the key, and the value.
    private static final int KEY_LENGTH_AT = Long.BYTES;
    private static final int VALUE_LENGTH_AT = KEY_LENGTH_AT + Integer.BYTES;
    private static final int KEY_AT = VALUE_LENGTH_AT + Integer.BYTES;

    /** A slot holds some bits of the key's hash, below the count of bytes written before its entry. */
    private static final int TAG_BITS = 8;

    private static final long TAG_MASK = (1 << TAG_BITS) - 1;
    private static final AtomicLong VERSIONS = new AtomicLong();

    private final long[] slots;
    private final ByteBuffer ring;
    private long written;

    public LookupCache(long maxBytes) {
        int bytes = (int) Math.min(maxBytes, MAX_BYTES);
        slots = new long[Math.max(1, bytes / BYTES_A_SLOT / WAYS) * WAYS];
        ring = ByteBuffer.allocate(Math.max(1, bytes - slots.length * Long.BYTES));
        // So that an unused slot points at something long overwritten.
        written = 2L * ring.capacity();
    }

    public static long newVersion() {
        return VERSIONS.incrementAndGet();
    }

    /** For each key its value, {@link #ABSENT}, or null if the store has to be asked. */
    public synchronized List<byte @Nullable []> get(long version, List<byte[]> keys, long[] hashes) {
        // Two passes, so that the cache misses of the first overlap.
        long[] positions = new long[keys.size()];
        Arrays.setAll(positions, i -> position(hashes[i], version));
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        for (int i = 0; i < positions.length; i++) {
            values.add(written - positions[i] > ring.capacity() ? null : valueAt(positions[i], version, keys.get(i)));
        }
        return values;
    }

    /** The version must have been read before the store was asked. */
    public synchronized void put(long version, byte[] key, long hash, byte @Nullable [] value) {
        int size = KEY_AT + key.length + (value == null ? 0 : value.length);
        if (size > ring.capacity()) {
            return;
        }
        int untilEnd = ring.capacity() - (int) (written % ring.capacity());
        written += size > untilEnd ? untilEnd : 0;
        ring.position((int) (written % ring.capacity()))
                .putLong(version)
                .putInt(key.length)
                .putInt(value == null ? -1 : value.length)
                .put(key)
                .put(value == null ? ABSENT : value);
        int first = firstSlot(hash, version);
        int oldest = first;
        for (int slot = first + 1; slot < first + WAYS; slot++) {
            oldest = slots[slot] < slots[oldest] ? slot : oldest;
        }
        slots[oldest] = (written << TAG_BITS) | (hash & TAG_MASK);
        written += size;
    }

    /** Of the newest entry that might be the key's. */
    private long position(long hash, long version) {
        int first = firstSlot(hash, version);
        long newest = 0;
        for (int slot = first; slot < first + WAYS; slot++) {
            newest = Math.max(newest, ((slots[slot] ^ hash) & TAG_MASK) == 0 ? slots[slot] : 0);
        }
        return newest >>> TAG_BITS;
    }

    private int firstSlot(long hash, long version) {
        long mixed = (hash + version * 0x9E3779B97F4A7C15L) >>> Integer.SIZE;
        return (int) ((mixed * (slots.length / WAYS)) >>> Integer.SIZE) * WAYS;
    }

    private byte @Nullable [] valueAt(long position, long version, byte[] key) {
        int entry = (int) (position % ring.capacity());
        int keyEnd = entry + KEY_AT + ring.getInt(entry + KEY_LENGTH_AT);
        if (ring.getLong(entry) != version
                || !Arrays.equals(ring.array(), entry + KEY_AT, keyEnd, key, 0, key.length)) {
            return null;
        }
        int valueLength = ring.getInt(entry + VALUE_LENGTH_AT);
        return valueLength < 0 ? ABSENT : Arrays.copyOfRange(ring.array(), keyEnd, keyEnd + valueLength);
    }
}
