package dev.urlsieve.bloom;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The keys of a batch that are still undecided, in order within each shard. Each layer narrows it and passes it on. */
public final class Selection {
    final int[] indexes;
    int size;

    private Selection(int capacity) {
        indexes = new int[capacity];
    }

    public static Selection all(Fingerprints keys) {
        return range(0, keys.size());
    }

    public static Selection range(int from, int to) {
        Selection range = new Selection(to - from);
        for (int n = 0; n < to - from; n++) {
            range.indexes[n] = from + n;
        }
        range.size = to - from;
        return range;
    }

    public static Selection none() {
        return new Selection(0);
    }

    public int size() {
        return size;
    }

    /** The index in the batch of the selection's {@code n}th key. */
    public int get(int n) {
        return indexes[n];
    }

    /** For each key of the batch, whether it has been taken out of the selection. */
    public boolean[] dropped(Fingerprints keys) {
        boolean[] dropped = new boolean[keys.size()];
        Arrays.fill(dropped, true);
        for (int i = 0; i < size; i++) {
            dropped[indexes[i]] = false;
        }
        return dropped;
    }

    /** Parts that each keep the order. It asks about each key once. */
    public Selection[] split(int partCount, IntUnaryOperator partOfKey) {
        int[] partAt = new int[size];
        int[] sizes = new int[partCount];
        for (int i = 0; i < size; i++) {
            partAt[i] = partOfKey.applyAsInt(indexes[i]);
            sizes[partAt[i]]++;
        }
        Selection[] parts = new Selection[partCount];
        Arrays.setAll(parts, part -> new Selection(sizes[part]));
        for (int i = 0; i < size; i++) {
            parts[partAt[i]].append(indexes[i]);
        }
        return parts;
    }

    /** Becomes what is left in the parts. */
    public void join(Selection[] parts) {
        size = 0;
        for (Selection part : parts) {
            System.arraycopy(part.indexes, 0, indexes, size, part.size);
            size += part.size;
        }
    }

    private void append(int key) {
        indexes[size++] = key;
    }
}
