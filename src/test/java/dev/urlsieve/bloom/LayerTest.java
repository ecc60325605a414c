package dev.urlsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The batched loops against a set of bit positions, one key at a time. */
class LayerTest {
    private final Random random = new Random(1);

    @Test
    void agreesWithThePlainAlgorithmHoweverShardsShareArrays() {
        for (int round = 0; round < 60; round++) {
            int shards = random.nextInt(1, 9);
            Sizing sizing = new Sizing(random.nextInt(2_000, 40_000), random.nextInt(1, 45));
            LayerShape shape = new LayerShape(sizing, shards, random.nextInt(1, 900));
            compare(new Layer(shape, random.nextInt(1, shards + 1)), new Model(shape));
        }
    }

    @Test
    void findsKeysInAnArrayPastTwoToThe32Bits() {
        LayerShape shape = new LayerShape(new Sizing(5L << 30, 10), 3, 10_000);
        compare(new Layer(shape, 3), new Model(shape));
    }

    private void compare(Layer layer, Model model) {
        for (int batch = 0; batch < 3; batch++) {
            Fingerprints keys = keysWithRepeats(random.nextInt(2_500));

            Selection absent = Selection.all(keys);
            layer.retainAbsent(keys, absent);
            assertThat(sorted(absent))
                    .isEqualTo(IntStream.range(0, keys.size())
                            .filter(key -> !model.contains(keys.get(key)))
                            .boxed()
                            .toList());

            boolean[] expected = new boolean[keys.size()];
            List<Integer> expectedLeft = new ArrayList<>();
            for (int key = 0; key < keys.size(); key++) {
                if (!model.contains(keys.get(key))) {
                    expected[key] = model.addIfRoom(keys.get(key));
                    if (!expected[key]) {
                        expectedLeft.add(key);
                    }
                }
            }
            Insertions added = new Insertions(keys, false);
            Selection left = Selection.all(keys);
            layer.add(keys, left, added);
            assertThat(IntStream.range(0, keys.size())).allMatch(key -> added.isNew(key) == expected[key]);
            assertThat(sorted(left)).isEqualTo(expectedLeft);
            assertThat(layer.stats().setBits()).isEqualTo(model.bits.size());
        }
    }

    private Fingerprints keysWithRepeats(int count) {
        Fingerprints keys = new Fingerprints(count);
        for (int i = 0; i < count; i++) {
            long id = random.nextInt(4_000);
            keys.add(id * 0x9E3779B97F4A7C15L, id * 0xC2B2AE3D27D4EB4FL);
        }
        return keys;
    }

    private static List<Integer> sorted(Selection selection) {
        return IntStream.range(0, selection.size())
                .map(selection::get)
                .sorted()
                .boxed()
                .toList();
    }

    private static final class Model {
        final Set<Long> bits = new HashSet<>();
        final LayerShape shape;
        final long[] counts;

        Model(LayerShape shape) {
            this.shape = shape;
            counts = new long[shape.shards()];
        }

        boolean contains(Fingerprint key) {
            return bits.containsAll(positions(key));
        }

        boolean addIfRoom(Fingerprint key) {
            return counts[Positions.shard(key.high(), shape.shards())]++ < shape.keysPerShard()
                    && bits.addAll(positions(key));
        }

        List<Long> positions(Fingerprint key) {
            long shardStart = Positions.shard(key.high(), shape.shards()) * shape.bitsPerShard();
            return IntStream.range(0, shape.sizing().hashFunctions())
                    .mapToObj(probe -> shardStart + Positions.bit(key.high(), key.low(), probe, shape.bitsPerShard()))
                    .toList();
        }
    }
}
