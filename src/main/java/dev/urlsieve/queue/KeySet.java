package dev.urlsieve.queue;

import com.carrotsearch.hppc.LongHashSet;
import java.util.Arrays;

/** The keys of all unfinished items. It is in parts, so that growing one takes little time and no huge array. */
final class KeySet {
    /** At the least load, just after a part has doubled. */
    static final int KEY_BYTES = 22;

    private static final int PARTS = 32;
    private static final int SMALL_SLOTS = 1024;

    private final LongHashSet[] parts = new LongHashSet[PARTS];
    private long size;

    KeySet() {
        Arrays.setAll(parts, part -> new LongHashSet());
    }

    boolean contains(long key) {
        return parts[partOf(key)].contains(key);
    }

    boolean add(long key) {
        boolean isNew = parts[partOf(key)].add(key);
        size += isNew ? 1 : 0;
        return isNew;
    }

    void remove(long key) {
        LongHashSet part = parts[partOf(key)];
        size -= part.remove(key) ? 1 : 0;
        if (part.keys.length > SMALL_SLOTS && part.size() < part.keys.length / 8) {
            parts[partOf(key)] = new LongHashSet(part);
        }
    }

    long size() {
        return size;
    }

    private static int partOf(long key) {
        return (int) key & (PARTS - 1);
    }
}
