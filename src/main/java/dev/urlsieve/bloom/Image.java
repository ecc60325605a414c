package dev.urlsieve.bloom;

import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * A filter's layers and counts at one moment, to be written out while adds go on. The bits are not copied. They only
 * ever get set, so what is written holds every key of that moment, and parts of later ones.
 */
public final class Image {
    final List<Layer> layers;
    private final List<long[]> keyCounts;

    Image(List<Layer> layers) {
        this.layers = layers;
        keyCounts = layers.stream().map(Layer::keyCounts).toList();
    }

    /**
     * Writes each layer's bits, then its counts.
     *
     * @param laterAddsWillBeReplayed if not, they are counted now, so that no layer is fuller than its count says
     */
    public void write(DataOutput out, boolean laterAddsWillBeReplayed) throws IOException {
        out.writeByte(layers.size());
        for (int depth = 0; depth < layers.size(); depth++) {
            Layer layer = layers.get(depth);
            layer.writeBits(out);
            for (long count : laterAddsWillBeReplayed ? keyCounts.get(depth) : layer.keyCounts()) {
                out.writeLong(count);
            }
        }
    }
}
