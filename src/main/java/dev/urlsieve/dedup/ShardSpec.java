package dev.urlsieve.dedup;

import dev.urlsieve.bloom.LayerPlan;
import dev.urlsieve.filter.FilterSettings;
import java.util.function.LongUnaryOperator;

/**
 * How much of a filter one {@link DedupState} holds: all of it, or one shard.
 *
 * @param generationStart when a generation begins that is first needed at the given time
 */
public record ShardSpec(
        Lifetime lifetime, LayerPlan plan, int sampleSize, int maxAttempts, LongUnaryOperator generationStart) {
    public static ShardSpec whole(FilterSettings settings) {
        Lifetime lifetime = Lifetime.of(settings);
        return new ShardSpec(lifetime, lifetime.plan(), settings.sampleSize(), settings.maxAttempts(), now -> now);
    }

    /** Every shard begins its generations a whole number of spans after {@code ttlAnchor}, so that they fit together. */
    public static ShardSpec shard(FilterSettings settings, long ttlAnchor) {
        Lifetime lifetime = Lifetime.of(settings);
        // The merged sample ends at the lowest of the shards' thresholds, so each keeps well over its share.
        double share = (double) settings.sampleSize() / lifetime.shards();
        int sampleSize = (int) Math.min(settings.sampleSize(), share + 6 * Math.sqrt(share) + 12);
        return new ShardSpec(
                lifetime,
                lifetime.plan().oneShard(),
                sampleSize,
                settings.maxAttempts(),
                now -> now - Math.floorMod(now - ttlAnchor, lifetime.openMillis()));
    }
}
