package dev.urlsieve.bloom;

import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A Bloom filter that adds layers as it outgrows its expected count. Checks need no lock. Everything else must be
 * called by one thread at a time, which is what makes {@link #add} an atomic test-and-set.
 */
public final class BloomFilter {
    /** Stands between a filter and each layer that it allocates, and may throw to refuse. */
    public interface Allocator {
        Allocator UNLIMITED = new Allocator() {};

        default <T> T allocate(int depth, LayerShape shape, Supplier<T> allocation) {
            return allocation.get();
        }
    }

    private final LayerPlan plan;
    private final int shards;
    private final Allocator allocator;
    private volatile Layer[] layers = {};

    public BloomFilter(LayerPlan plan, Allocator allocator) {
        this.plan = plan;
        this.shards = plan.layer(0).shards();
        this.allocator = allocator;
        grow();
    }

    /** Takes the keys that the filter might contain out of the selection. Those left are surely absent. */
    public void retainAbsent(Fingerprints keys, Selection selection) {
        for (Layer layer : layers) {
            layer.retainAbsent(keys, selection);
        }
    }

    /** Adds the selected keys in order, using the selection up. If growth is refused, nothing has changed. */
    public void add(Fingerprints keys, Selection selection, Insertions insertions) {
        if (!fits(keys, selection)) {
            // Repeats need no room, and must neither grow the filter nor be refused by a full one.
            retainAbsent(keys, selection);
            dropRepeats(keys, selection);
            makeRoom(keys, selection);
        }
        for (int depth = 0; depth < layers.length && selection.size > 0; depth++) {
            if (layers[depth].isSealed()) {
                layers[depth].retainAbsent(keys, selection);
            } else {
                insertions.noteDepth(selection, depth);
                layers[depth].add(keys, selection, insertions);
            }
        }
    }

    /** Repeats an add whose keys were all new. They count even where an {@link Image} has caught their bits. */
    public void replay(Fingerprints keys, Selection selection) {
        makeRoom(keys, selection);
        Insertions insertions = new Insertions(keys, true);
        for (Layer layer : layers) {
            if (!layer.isSealed()) {
                layer.add(keys, selection, insertions);
            }
        }
    }

    /** Clears the bits that an add flipped, and says if there were any. Every later add must be undone first. */
    public boolean undo(Fingerprints keys, Insertions insertions) {
        boolean hasCleared = false;
        for (int key = 0; key < keys.size(); key++) {
            if (insertions.isNew(key)) {
                layers[insertions.depths[key]].undo(keys.highs[key], keys.lows[key], insertions.flippedProbes[key]);
                hasCleared = true;
            }
        }
        return hasCleared;
    }

    public Image image() {
        return new Image(List.of(layers));
    }

    /** Fills a new filter with what an {@link Image} wrote. */
    public void read(DataInput in) throws IOException {
        int count = in.readUnsignedByte();
        for (int depth = 0; depth < count; depth++) {
            if (depth == layers.length) {
                grow();
            }
            layers[depth].readBitsAndCounts(in);
        }
    }

    public List<LayerStats> stats() {
        return Arrays.stream(layers).map(Layer::stats).toList();
    }

    private void makeRoom(Fingerprints keys, Selection selection) {
        while (!fits(keys, selection)) {
            grow();
        }
    }

    private boolean fits(Fingerprints keys, Selection selection) {
        int[] wanted = new int[shards];
        for (int i = 0; i < selection.size; i++) {
            wanted[Positions.shard(keys.highs[selection.indexes[i]], shards)]++;
        }
        for (int shard = 0; shard < shards; shard++) {
            if (wanted[shard] > 0 && wanted[shard] > room(shard)) {
                return false;
            }
        }
        return true;
    }

    private long room(int shard) {
        long room = 0;
        for (Layer layer : layers) {
            room += layer.room(shard);
        }
        return room;
    }

    private static void dropRepeats(Fingerprints keys, Selection selection) {
        Set<Fingerprint> seen = new HashSet<>();
        int kept = 0;
        for (int i = 0; i < selection.size; i++) {
            if (seen.add(keys.get(selection.indexes[i]))) {
                selection.indexes[kept++] = selection.indexes[i];
            }
        }
        selection.size = kept;
    }

    private void grow() {
        int depth = layers.length;
        LayerShape shape = plan.layer(depth);
        Layer[] grown = Arrays.copyOf(layers, depth + 1);
        grown[depth] = allocator.allocate(depth, shape, () -> new Layer(shape, shape.shardsPerSlab()));
        layers = grown;
    }
}
