package dev.urlsieve.bloom;

import java.util.Arrays;

/**
 * The bits of a run of shards, in one array, and the loops that probe them.
 *
 * <p>A key's k bits lie anywhere in its shard, since a filter blocked by cache line would not apply the formulas. So
 * nearly every probe misses the cache, and speed comes from having many misses under way at once. The processor
 * looks only a few hundred instructions ahead, so memory is read in loops of their own that do nothing else. Even
 * finding an array for each shard there made those loops 2.5 times slower, which is why shards share one.
 */
final class Slab {
    /** Keys probed together in a check. */
    private static final int CHECK_GROUP = 1024;

    /** Words fetched together in an add: few enough to be in the first-level cache still when they are written. */
    private static final int ADD_GROUP_WORDS = 512;

    final long[] words;

    /** By shard, counted from this slab's first. */
    final long[] keyCounts;

    final long[] setBitCounts;

    private final int firstShard;
    private final int layerShards;
    private final int hashFunctions;
    private final long bitsPerShard;
    private final long shardStride;
    private final long keysPerShard;

    Slab(LayerShape shape, int firstShard, int shards) {
        this.firstShard = firstShard;
        layerShards = shape.shards();
        hashFunctions = shape.sizing().hashFunctions();
        bitsPerShard = shape.bitsPerShard();
        shardStride = shape.wordsPerShard() * Long.SIZE;
        keysPerShard = shape.keysPerShard();
        words = new long[Math.toIntExact(shape.wordsPerShard() * shards)];
        keyCounts = new long[shards];
        setBitCounts = new long[shards];
    }

    /** Takes the keys that might be present out of the selection. */
    void retainAbsent(Fingerprints keys, Selection selection) {
        int[] indexes = selection.indexes;
        int[] survivors = new int[Math.min(CHECK_GROUP, selection.size)];
        Probes probes = new Probes(Math.min(survivors.length * hashFunctions, CHECK_GROUP));
        int kept = 0;
        for (int start = 0; start < selection.size; start += CHECK_GROUP) {
            int count = Math.min(CHECK_GROUP, selection.size - start);
            System.arraycopy(indexes, start, survivors, 0, count);
            int present = keepPresent(keys, survivors, count, probes);
            int next = 0;
            for (int i = start; i < start + count; i++) {
                if (next < present && survivors[next] == indexes[i]) {
                    next++;
                } else {
                    indexes[kept++] = indexes[i];
                }
            }
        }
        selection.size = kept;
    }

    /**
     * Half of the absent keys drop out at each probe, so probes go one at a time while that pays. Once few drop out,
     * the rest are likely present, and each one's remaining probes are cheaper together.
     */
    private int keepPresent(Fingerprints keys, int[] survivors, int count, Probes probes) {
        int probe = 0;
        int left = count;
        for (int before = Integer.MAX_VALUE; probe < hashFunctions && left < before - before / 8; probe++) {
            before = left;
            locateOne(keys, survivors, left, probe, probes);
            left = keepSet(survivors, left, probes);
        }
        int each = hashFunctions - probe;
        if (each == 0) {
            return left;
        }
        int kept = 0;
        int groupSize = probes.bits.length / each;
        for (int start = 0; start < left; start += groupSize) {
            int group = Math.min(groupSize, left - start);
            locateFrom(probe, keys, survivors, start, group, probes);
            readBits(probes.bits, group * each);
            for (int i = 0; i < group; i++) {
                survivors[kept] = survivors[start + i];
                kept += all(probes.bits, i * each, each);
            }
        }
        return kept;
    }

    private void locateOne(Fingerprints keys, int[] indexes, int count, int probe, Probes probes) {
        for (int i = 0; i < count; i++) {
            long high = keys.highs[indexes[i]];
            probes.bits[i] =
                    shard(high) * shardStride + Positions.bit(high, keys.lows[indexes[i]], probe, bitsPerShard);
        }
    }

    private int keepSet(int[] survivors, int count, Probes probes) {
        long[] bits = probes.bits;
        readBits(bits, count);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            survivors[kept] = survivors[i];
            kept += (int) bits[i] & 1;
        }
        return kept;
    }

    /** Replaces each position with a word whose lowest bit is the one at that position. */
    private void readBits(long[] bits, int count) {
        for (int i = 0; i < count; i++) {
            bits[i] = words[(int) (bits[i] >>> 6)] >>> bits[i];
        }
    }

    private static int all(long[] readBits, int from, int count) {
        long all = 1;
        for (int i = from; i < from + count; i++) {
            all &= readBits[i];
        }
        return (int) all;
    }

    /**
     * Tests and sets the selected keys, in order, and notes the bits that each one flipped. It leaves in the selection
     * only the absent keys whose shard is full.
     */
    void add(Fingerprints keys, Selection selection, Insertions insertions) {
        int groupSize = Math.min(selection.size, Math.max(1, ADD_GROUP_WORDS / hashFunctions));
        Probes probes = new Probes(groupSize * hashFunctions);
        int[] indexes = selection.indexes;
        int kept = 0;
        for (int start = 0; start < selection.size; start += groupSize) {
            int count = Math.min(groupSize, selection.size - start);
            locateFrom(0, keys, indexes, start, count, probes);
            fetch(probes, count * hashFunctions);
            for (int i = 0; i < count; i++) {
                int key = indexes[start + i];
                int shard = shard(keys.highs[key]);
                if (keyCounts[shard] < keysPerShard) {
                    long flipped = set(probes.bits, i * hashFunctions);
                    insertions.flippedProbes[key] = flipped;
                    setBitCounts[shard] += Long.bitCount(flipped);
                    if (flipped != 0 || insertions.areKnownNew) {
                        keyCounts[shard]++;
                    }
                } else if (insertions.areKnownNew || !areSet(probes.bits, i * hashFunctions)) {
                    indexes[kept++] = key;
                }
            }
        }
        selection.size = kept;
    }

    private void locateFrom(int firstProbe, Fingerprints keys, int[] indexes, int start, int count, Probes probes) {
        long[] bits = probes.bits;
        int next = 0;
        for (int i = start; i < start + count; i++) {
            long high = keys.highs[indexes[i]];
            long shardStart = shard(high) * shardStride;
            long value = Positions.value(high, keys.lows[indexes[i]], firstProbe);
            for (int end = next + hashFunctions - firstProbe; next < end; next++) {
                bits[next] = shardStart + Positions.scaled(value, bitsPerShard);
                value += Positions.step(high);
            }
        }
    }

    /** Brings the words into the cache. */
    private void fetch(Probes probes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += words[(int) (probes.bits[i] >>> 6)];
        }
        probes.fetchedSum = sum;
    }

    /** Returns a mask of the probes that found their bit clear. */
    private long set(long[] bits, int from) {
        long wereSet = -1;
        for (int i = from + hashFunctions - 1; i >= from; i--) {
            long word = words[(int) (bits[i] >>> 6)];
            words[(int) (bits[i] >>> 6)] = word | (1L << bits[i]);
            wereSet = wereSet << 1 | ((word >>> bits[i]) & 1);
        }
        return ~wereSet;
    }

    void undo(long high, long low, long flippedProbes) {
        int shard = shard(high);
        for (long left = flippedProbes; left != 0; left &= left - 1) {
            long bit = shard * shardStride + Positions.bit(high, low, Long.numberOfTrailingZeros(left), bitsPerShard);
            words[(int) (bit >>> 6)] &= ~(1L << bit);
        }
        setBitCounts[shard] -= Long.bitCount(flippedProbes);
        keyCounts[shard]--;
    }

    void recountSetBits() {
        int shardWords = (int) (shardStride / Long.SIZE);
        Arrays.setAll(
                setBitCounts,
                shard -> Arrays.stream(words, shard * shardWords, (shard + 1) * shardWords)
                        .map(Long::bitCount)
                        .sum());
    }

    private boolean areSet(long[] bits, int from) {
        long all = 1;
        for (int i = from; i < from + hashFunctions; i++) {
            all &= words[(int) (bits[i] >>> 6)] >>> bits[i];
        }
        return all != 0;
    }

    private int shard(long high) {
        return Positions.shard(high, layerShards) - firstShard;
    }

    /** The positions of bits that are about to be read. */
    private static final class Probes {
        final long[] bits;

        @SuppressWarnings("unused") // Written so that the JIT compiler keeps the loads.
        long fetchedSum;

        Probes(int capacity) {
            bits = new long[capacity];
        }
    }
}
