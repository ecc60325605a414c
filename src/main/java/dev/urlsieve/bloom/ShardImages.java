package dev.urlsieve.bloom;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.bytes.Spool;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A filter's {@link Image} in pieces, which can be written out whole or shard by shard. Its bits are in a spool. */
public final class ShardImages {
    private record Piece(Records.Content words, long keyCount) {}

    private final LayerPlan plan;
    private final Spool spool;

    /** By depth, then by shard. A shard that hasn't grown that deep has none. */
    private final List<Map<Integer, Piece>> layers = new ArrayList<>();

    public ShardImages(LayerPlan plan, Spool spool) {
        this.plan = plan;
        this.spool = spool;
    }

    public void readWhole(DataInput in) throws IOException {
        WordBlocks blocks = new WordBlocks();
        for (int depth = 0, count = in.readUnsignedByte(); depth < count; depth++) {
            LayerShape shape = plan.layer(depth);
            Layer.expectSize(shape, in);
            List<Records.Content> words = new ArrayList<>();
            for (int shard = 0; shard < shape.shards(); shard++) {
                words.add(spool.keep(out -> blocks.copy(in, shape.wordsPerShard(), out)));
            }
            for (int shard = 0; shard < shape.shards(); shard++) {
                layer(depth).put(shard, new Piece(words.get(shard), in.readLong()));
            }
        }
    }

    /** Takes the image of a {@link LayerPlan#oneShard} filter. */
    public void include(int shard, Image image) throws IOException {
        for (int depth = 0; depth < image.layers.size(); depth++) {
            Layer layer = image.layers.get(depth);
            layer(depth).put(shard, new Piece(spool.keep(layer::writeWords), layer.keyCounts()[0]));
        }
    }

    public void writeWhole(DataOutput out) throws IOException {
        write(plan, 0, out);
    }

    public void writeShard(int shard, DataOutput out) throws IOException {
        write(plan.oneShard(), shard, out);
    }

    private void write(LayerPlan shapes, int firstShard, DataOutput out) throws IOException {
        out.writeByte(layers.size());
        for (int depth = 0; depth < layers.size(); depth++) {
            LayerShape shape = shapes.layer(depth);
            Piece empty = new Piece(words -> WordBlocks.writeZeros(shape.wordsPerShard(), words), 0);
            Layer.writeSize(shape, out);
            for (int shard = firstShard; shard < firstShard + shape.shards(); shard++) {
                layers.get(depth).getOrDefault(shard, empty).words.write(out);
            }
            for (int shard = firstShard; shard < firstShard + shape.shards(); shard++) {
                out.writeLong(layers.get(depth).getOrDefault(shard, empty).keyCount);
            }
        }
    }

    private Map<Integer, Piece> layer(int depth) {
        if (depth == layers.size()) {
            layers.add(new HashMap<>());
        }
        return layers.get(depth);
    }
}
