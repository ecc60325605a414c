package dev.urlsieve.bloom;

/**
 * The shards and layers of a filter for n keys at rate P. It depends on those two alone.
 *
 * <p>The first layer has the formula's size and is sealed at 1.15 P. Later layers share another 0.1 P, so the whole
 * stays under 1.25 P (Almeida et al., "Scalable Bloom Filters", 2007). Their shares fall quadratically, not
 * geometrically as in that paper, so that the twentieth layer costs only a few more bits a key than the first.
 */
public record GrowthPlan(long expectedKeys, double falsePositiveRate) implements LayerPlan {
    private static final double FIRST_LAYER_SHARE = 1.15;
    private static final double LATER_LAYERS_SHARE = 0.1;
    private static final double SHARE_SPREAD = 8;

    /** A little under the 2.5 that the docs promise, to leave room for rounding. */
    private static final double MAX_MEMORY_FACTOR = 2.48;

    private static final double MIN_GROWTH = 0.25;
    private static final int MIN_LATER_LAYER_KEYS = 256;

    private static final int USUAL_MAX_SHARDS = 64;
    private static final int MIN_SHARD_KEYS = 150_000;
    private static final long MAX_SHARD_BITS = 16_000_000L * Byte.SIZE;
    private static final double SAFE_DEVIATIONS = 5;

    @Override
    public LayerShape layer(int depth) {
        Sizing first = Sizing.of(expectedKeys, falsePositiveRate);
        int shards = shards(first);
        double firstKeys = Math.max((double) expectedKeys, first.keysAt(FIRST_LAYER_SHARE * falsePositiveRate));
        LayerShape shape = new LayerShape(first, shards, (long) (firstKeys / shards));
        double keysSoFar = 0;
        double bitsSoFar = 0;
        for (int later = 0; later < depth; later++) {
            keysSoFar += shape.keysPerShard() * (double) shards;
            bitsSoFar += shape.sizing().bits();
            shape = laterLayer(later, shards, keysSoFar, bitsSoFar);
        }
        return shape;
    }

    /** Every layer slows checks, so each is as large as the memory promise allows, up to a doubling. */
    private LayerShape laterLayer(int index, int shards, double keysSoFar, double bitsSoFar) {
        // Over all indexes these fractions sum to 1.
        double fraction = SHARE_SPREAD / ((index + SHARE_SPREAD) * (index + SHARE_SPREAD + 1));
        double rate = falsePositiveRate * LATER_LAYERS_SHARE * fraction;
        double spareBits = MAX_MEMORY_FACTOR * Sizing.bitsPerKey(falsePositiveRate) * keysSoFar - bitsSoFar;
        double affordable = spareBits / Sizing.bitsPerKey(rate);
        double keys = Math.max(MIN_LATER_LAYER_KEYS, Math.min(keysSoFar, Math.max(MIN_GROWTH * keysSoFar, affordable)));
        long keysPerShard = (long) (keys / shards);
        return new LayerShape(Sizing.of(keysPerShard * shards, rate), shards, keysPerShard);
    }

    private int shards(Sizing first) {
        // Chance alone must not fill a shard before the filter holds n keys. The tighter P is, the sooner
        // 1.15 P is reached, and the more keys a shard needs for its count to stay within that slack.
        double slack = first.keysAt(FIRST_LAYER_SHARE * falsePositiveRate) / expectedKeys - 1;
        double minKeys = Math.max(MIN_SHARD_KEYS, StrictMath.pow(SAFE_DEVIATIONS / slack, 2));
        long byKeys = Math.min(USUAL_MAX_SHARDS, (long) (expectedKeys / minKeys));
        long bySize = (first.bits() - 1) / MAX_SHARD_BITS + 1;
        return Math.toIntExact(Math.max(byKeys, bySize));
    }
}
