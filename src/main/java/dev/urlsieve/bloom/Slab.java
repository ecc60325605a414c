package dev.urlsieve.bloom;

import java.util.Arrays;

/**
 * The bits of a run of shards, in one array, and the loops that probe them.
 *
 * <p>A key's k bits lie anywhere in its shard, since a filter blocked by cache line would not obey the formulas. So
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
    void dropPresent(Fingerprints keys, Selection selection) {
        int[] indexes = selection.indexes;
        int[] survivors = new int[Math.min(CHECK_GROUP, selection.size)];
        Probes probes = new Probes(survivors.length);
        int kept = 0;
        for (int start = 0; start < selection.size; start += CHECK_GROUP) {
            int count = Math.min(CHECK_GROUP, selection.size - start);
            System.arraycopy(indexes, start, survivors, 0, count);
            // Half of the absent keys drop out in each round.
            int present = count;
            for (int probe = 0; probe < hashFunctions && present > 0; probe++) {
                locateOne(keys, survivors, present, probe, probes);
                fetch(probes, present);
                present = keepSet(survivors, present, probes);
            }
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

    private void locateOne(Fingerprints keys, int[] indexes, int count, int probe, Probes probes) {
        for (int i = 0; i < count; i++) {
            long high = keys.highs[indexes[i]];
            probes.set(i, shard(high) * shardStride + Positions.bit(high, keys.lows[indexes[i]], probe, bitsPerShard));
        }
    }

    private int keepSet(int[] survivors, int count, Probes probes) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            survivors[kept] = survivors[i];
            kept += (int) (words[probes.words[i]] >>> probes.shifts[i]) & 1;
        }
        return kept;
    }

    /**
     * Tests and sets the selected keys, in order, and notes the bits that each one flipped. It leaves in the selection only the
     * absent keys whose shard is full.
     */
    void add(Fingerprints keys, Selection selection, Insertions insertions) {
        int groupSize = Math.min(selection.size, Math.max(1, ADD_GROUP_WORDS / hashFunctions));
        Probes probes = new Probes(groupSize * hashFunctions);
        int[] indexes = selection.indexes;
        int kept = 0;
        for (int start = 0; start < selection.size; start += groupSize) {
            int count = Math.min(groupSize, selection.size - start);
            locateAll(keys, indexes, start, count, probes);
            fetch(probes, count * hashFunctions);
            for (int i = 0; i < count; i++) {
                int key = indexes[start + i];
                int shard = shard(keys.highs[key]);
                if (keyCounts[shard] < keysPerShard) {
                    long flipped = set(probes, i * hashFunctions);
                    insertions.flippedProbes[key] = flipped;
                    setBitCounts[shard] += Long.bitCount(flipped);
                    if (flipped != 0 || insertions.areKnownNew) {
                        keyCounts[shard]++;
                    }
                } else if (insertions.areKnownNew || !areSet(probes, i * hashFunctions)) {
                    indexes[kept++] = key;
                }
            }
        }
        selection.size = kept;
    }

    private void locateAll(Fingerprints keys, int[] indexes, int start, int count, Probes probes) {
        for (int i = 0; i < count; i++) {
            long high = keys.highs[indexes[start + i]];
            long low = keys.lows[indexes[start + i]];
            long shardStart = shard(high) * shardStride;
            for (int probe = 0; probe < hashFunctions; probe++) {
                probes.set(i * hashFunctions + probe, shardStart + Positions.bit(high, low, probe, bitsPerShard));
            }
        }
    }

    /** Brings the words into the cache. */
    private void fetch(Probes probes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += words[probes.words[i]];
        }
        probes.fetchedSum = sum;
    }

    /** Returns a mask of the probes that found their bit clear. */
    private long set(Probes probes, int from) {
        long flipped = 0;
        for (int i = from; i < from + hashFunctions; i++) {
            long word = words[probes.words[i]];
            words[probes.words[i]] = word | (1L << probes.shifts[i]);
            flipped |= ((~word >>> probes.shifts[i]) & 1) << (i - from);
        }
        return flipped;
    }

    void takeBack(long high, long low, long flippedProbes) {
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

    private boolean areSet(Probes probes, int from) {
        long all = 1;
        for (int i = from; i < from + hashFunctions; i++) {
            all &= words[probes.words[i]] >>> probes.shifts[i];
        }
        return all != 0;
    }

    private int shard(long high) {
        return Positions.shard(high, layerShards) - firstShard;
    }

    /** Bits about to be read, each as the index of its word and its place in that. */
    private static final class Probes {
        final int[] words;
        final byte[] shifts;

        @SuppressWarnings("unused") // Written so that the JIT compiler keeps the loads.
        long fetchedSum;

        Probes(int capacity) {
            words = new int[capacity];
            shifts = new byte[capacity];
        }

        void set(int index, long bit) {
            words[index] = (int) (bit >>> 6);
            shifts[index] = (byte) bit;
        }
    }
}
