package dev.urlsieve.bloom;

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

    void dropPresent(Fingerprints keys, Selection selection) {
        bySlab(keys, selection, (slab, part) -> slab.dropPresent(keys, part));
    }

    void add(Fingerprints keys, Selection selection, boolean[] added) {
        bySlab(keys, selection, (slab, part) -> slab.add(keys, part, added));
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
