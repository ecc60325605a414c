package dev.urlsieve.filter;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Recent answers from a store, compared by their whole key. An entry is one array in one of two slots, because each
 * further pointer would be another cache miss. When its memory is used up it starts again empty.
 *
 * <p>Nothing is ever invalidated. An entry carries the version of the data that it came from, and changed data takes
 * a {@link #newVersion}.
 */
public final class LookupCache {
    /** Stands for a key that the store doesn't have. Compare by identity. */
    @SuppressWarnings("MutablePublicArray") // It is empty.
    public static final byte[] ABSENT = new byte[0];

    private static final int BYTES_A_SLOT = 64;
    private static final int MAX_SLOTS = 1 << 24;
    private static final int ARRAY_HEADER_BYTES = 24;

    // An entry is the version, the value's length or -1, the key, and the value.
    private static final int KEY_AT = Long.BYTES + Integer.BYTES;

    private static final AtomicLong VERSIONS = new AtomicLong();

    private final int slotCount;
    private final long maxEntryBytes;
    private final AtomicLong entryBytes = new AtomicLong();
    private volatile AtomicReferenceArray<byte @Nullable []> slots;

    public LookupCache(long maxBytes) {
        slotCount = Integer.highestOneBit((int) Math.max(2, Math.min(MAX_SLOTS, maxBytes / BYTES_A_SLOT)));
        maxEntryBytes = maxBytes - (long) slotCount * Long.BYTES;
        slots = new AtomicReferenceArray<>(slotCount);
    }

    public static long newVersion() {
        return VERSIONS.incrementAndGet();
    }

    /** The value, {@link #ABSENT}, or null if the store has to be asked. */
    public byte @Nullable [] get(long version, byte[] key, long hash) {
        AtomicReferenceArray<byte @Nullable []> table = slots;
        int slot = slot(version, hash);
        byte[] value = valueIn(table.get(slot), version, key);
        return value != null ? value : valueIn(table.get(slot ^ 1), version, key);
    }

    /** The version must have been read before the store was asked. */
    public void put(long version, byte[] key, long hash, byte @Nullable [] value) {
        byte[] content = value == null ? ABSENT : value;
        byte[] entry = ByteBuffer.allocate(KEY_AT + key.length + content.length)
                .putLong(version)
                .putInt(value == null ? -1 : value.length)
                .put(key)
                .put(content)
                .array();
        AtomicReferenceArray<byte @Nullable []> table = slots;
        int slot = slot(version, hash);
        byte[] evicted = table.getAndSet(table.get(slot) != null && table.get(slot ^ 1) == null ? slot ^ 1 : slot, entry);
        if (entryBytes.addAndGet(size(entry) - size(evicted)) > maxEntryBytes) {
            entryBytes.set(0);
            slots = new AtomicReferenceArray<>(slotCount);
        }
    }

    private int slot(long version, long hash) {
        return (int) ((hash + version * 0x9E3779B97F4A7C15L) >>> 32) & (slotCount - 1);
    }

    private static byte @Nullable [] valueIn(byte @Nullable [] entry, long version, byte[] key) {
        if (entry == null) {
            return null;
        }
        ByteBuffer head = ByteBuffer.wrap(entry);
        int valueLength = head.getInt(Long.BYTES);
        int keyEnd = entry.length - Math.max(0, valueLength);
        if (head.getLong(0) != version || !Arrays.equals(entry, KEY_AT, keyEnd, key, 0, key.length)) {
            return null;
        }
        return valueLength < 0 ? ABSENT : Arrays.copyOfRange(entry, keyEnd, entry.length);
    }

    private static int size(byte @Nullable [] entry) {
        return entry == null ? 0 : ARRAY_HEADER_BYTES + entry.length;
    }
}
