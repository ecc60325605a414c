package dev.urlsieve.bloom;

/** The layers that a filter adds as it grows. */
public interface LayerPlan {
    LayerShape layer(int depth);

    /** For a filter that is, bit for bit, any one shard of this plan's. */
    default LayerPlan oneShard() {
        return depth -> {
            LayerShape whole = layer(depth);
            return new LayerShape(
                    new Sizing(whole.bitsPerShard(), whole.sizing().hashFunctions()), 1, whole.keysPerShard());
        };
    }
}
