package dev.urlsieve.bloom;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A Bloom filter that adds layers as it outgrows its expected count. Checks need no lock. Everything else must be
 * called by one thread at a time, which is what makes {@link #add} an atomic test-and-set.
 */
public final class BloomFilter {
    private final GrowthPlan plan;
    private final int shards;
    private final Consumer<LayerShape> beforeGrowing;
    private volatile Layer[] layers;

    /** @param beforeGrowing told of each layer after the first before it is allocated; it may throw to refuse */
    public BloomFilter(GrowthPlan plan, Consumer<LayerShape> beforeGrowing) {
        LayerShape first = plan.layer(0);
        this.plan = plan;
        this.shards = first.shards();
        this.beforeGrowing = beforeGrowing;
        this.layers = new Layer[] {new Layer(first, first.shardsPerSlab())};
    }

    /** Takes the keys that the filter might contain out of the selection. Those left are surely absent. */
    public void dropPresent(Fingerprints keys, Selection selection) {
        for (Layer layer : layers) {
            layer.dropPresent(keys, selection);
        }
    }

    /**
     * Adds the selected keys in order, using the selection up. If growth is refused, nothing has changed.
     *
     * @return for each key of the batch, whether it was new
     */
    public boolean[] add(Fingerprints keys, Selection selection) {
        makeRoom(keys, selection);
        boolean[] added = new boolean[keys.size()];
        for (Layer layer : layers) {
            if (layer.isSealed()) {
                layer.dropPresent(keys, selection);
            } else {
                layer.add(keys, selection, added);
            }
        }
        return added;
    }

    public List<LayerStats> stats() {
        return Arrays.stream(layers).map(Layer::stats).toList();
    }

    private void makeRoom(Fingerprints keys, Selection selection) {
        int[] wanted = countByShard(keys, selection);
        if (fits(wanted)) {
            return;
        }
        // Repeats need no room, and must neither grow the filter nor be refused by a full one.
        dropPresent(keys, selection);
        dropRepeats(keys, selection);
        wanted = countByShard(keys, selection);
        while (!fits(wanted)) {
            grow();
        }
    }

    private int[] countByShard(Fingerprints keys, Selection selection) {
        int[] counts = new int[shards];
        for (int i = 0; i < selection.size; i++) {
            counts[Positions.shard(keys.highs[selection.indexes[i]], shards)]++;
        }
        return counts;
    }

    private boolean fits(int[] wantedByShard) {
        return IntStream.range(0, shards).allMatch(shard -> wantedByShard[shard] <= room(shard));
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
        LayerShape shape = plan.layer(layers.length);
        beforeGrowing.accept(shape);
        Layer[] grown = Arrays.copyOf(layers, layers.length + 1);
        grown[layers.length] = new Layer(shape, shape.shardsPerSlab());
        layers = grown;
    }
}
