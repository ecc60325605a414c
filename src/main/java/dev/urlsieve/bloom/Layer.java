package dev.urlsieve.bloom;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.LongStream;

/** One classic K-hash Bloom filter, split by fingerprint into shards of equal size. */
final class Layer {
    private final LayerShape shape;
    private final int shardsPerSlab;
    private final Slab[] slabs;

    Layer(LayerShape shape, int shardsPerSlab) {
        this.shape = shape;
        this.shardsPerSlab = shardsPerSlab;
        slabs = new Slab[(shape.shards() - 1) / shardsPerSlab + 1];
        Arrays.setAll(slabs, slab -> {
            int first = slab * shardsPerSlab;
            return new Slab(shape, first, Math.min(shardsPerSlab, shape.shards() - first));
        });
    }

    long room(int shard) {
        return shape.keysPerShard() - slabs[shard / shardsPerSlab].keyCounts[shard % shardsPerSlab];
    }

    boolean isSealed() {
        for (int shard = 0; shard < shape.shards(); shard++) {
            if (room(shard) > 0) {
                return false;
            }
        }
        return true;
    }

    void retainAbsent(Fingerprints keys, Selection selection) {
        bySlab(keys, selection, (slab, part) -> slab.retainAbsent(keys, part));
    }

    void add(Fingerprints keys, Selection selection, Insertions insertions) {
        bySlab(keys, selection, (slab, part) -> slab.add(keys, part, insertions));
    }

    void undo(long high, long low, long flippedProbes) {
        slabs[Positions.shard(high, shape.shards()) / shardsPerSlab].undo(high, low, flippedProbes);
    }

    long[] keyCounts() {
        return byShard(slab -> slab.keyCounts).toArray();
    }

    /** Shard by shard, so that the format doesn't depend on how they share arrays. */
    void writeBits(DataOutput out) throws IOException {
        writeSize(shape, out);
        writeWords(out);
    }

    static void writeSize(LayerShape shape, DataOutput out) throws IOException {
        out.writeInt(shape.shards());
        out.writeInt((int) shape.wordsPerShard());
    }

    static void expectSize(LayerShape shape, DataInput in) throws IOException {
        if (in.readInt() != shape.shards() || in.readInt() != shape.wordsPerShard()) {
            throw new StreamCorruptedException("a layer's size doesn't follow from the filter's settings");
        }
    }

    void writeWords(DataOutput out) throws IOException {
        int shardWords = (int) shape.wordsPerShard();
        WordBlocks blocks = new WordBlocks();
        for (int shard = 0; shard < shape.shards(); shard++) {
            blocks.write(slabs[shard / shardsPerSlab].words, (shard % shardsPerSlab) * shardWords, shardWords, out);
        }
    }

    void readBitsAndCounts(DataInput in) throws IOException {
        int shardWords = (int) shape.wordsPerShard();
        expectSize(shape, in);
        WordBlocks blocks = new WordBlocks();
        for (int shard = 0; shard < shape.shards(); shard++) {
            blocks.read(in, slabs[shard / shardsPerSlab].words, (shard % shardsPerSlab) * shardWords, shardWords);
        }
        for (Slab slab : slabs) {
            slab.recountSetBits();
            for (int shard = 0; shard < slab.keyCounts.length; shard++) {
                slab.keyCounts[shard] = in.readLong();
                if (slab.keyCounts[shard] < 0 || slab.keyCounts[shard] > shape.keysPerShard()) {
                    throw new StreamCorruptedException("a shard's count is out of range");
                }
            }
        }
    }

    private void bySlab(Fingerprints keys, Selection selection, BiConsumer<Slab, Selection> narrow) {
        if (slabs.length == 1) {
            narrow.accept(slabs[0], selection);
            return;
        }
        Selection[] parts =
                selection.split(slabs.length, key -> Positions.shard(keys.highs[key], shape.shards()) / shardsPerSlab);
        for (int slab = 0; slab < slabs.length; slab++) {
            narrow.accept(slabs[slab], parts[slab]);
        }
        selection.join(parts);
    }

    LayerStats stats() {
        int hashFunctions = shape.sizing().hashFunctions();
        long keys = byShard(slab -> slab.keyCounts).sum();
        double estimatedRate = byShard(slab -> slab.setBitCounts)
                .mapToDouble(set -> Math.pow((double) set / shape.bitsPerShard(), hashFunctions))
                .average()
                .orElseThrow();
        return new LayerStats(
                shape.sizing().bits(),
                hashFunctions,
                keys,
                byShard(slab -> slab.setBitCounts).sum(),
                shape.sizing().falsePositiveRate(keys),
                estimatedRate,
                shape.bytes());
    }

    private LongStream byShard(Function<Slab, long[]> counts) {
        return Arrays.stream(slabs).map(counts).flatMapToLong(Arrays::stream);
    }
}
