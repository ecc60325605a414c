package dev.urlsieve.dedup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.urlsieve.bloom.LayerPlan;
import dev.urlsieve.bloom.LayerShape;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.filter.FilterStats;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The figures of one generation, of a filter or of a shard. */
public record GenerationStats(long start, long removed, List<LayerStats> layers) implements Serializable {
    static FilterStats total(List<GenerationStats> generations) {
        List<LayerStats> layers =
                generations.stream().flatMap(it -> it.layers.stream()).toList();
        long added = layers.stream().mapToLong(LayerStats::insertions).sum();
        // A false positive can be removed without ever having been counted.
        return new FilterStats(Math.max(0, added - removedIn(generations)), layers);
    }

    public static FilterStats totalOfShards(LayerPlan plan, List<GenerationStats> ofAllShards) {
        return total(
                ofAllShards.stream()
                        .collect(groupingBy(GenerationStats::start, TreeMap::new, toList()))
                        .values()
                        .stream()
                        .map(shards -> join(plan, shards))
                        .toList());
    }

    private static GenerationStats join(LayerPlan plan, List<GenerationStats> shards) {
        int deepest = shards.stream().mapToInt(it -> it.layers.size()).max().orElseThrow();
        List<LayerStats> layers = IntStream.range(0, deepest)
                .mapToObj(depth -> joinLayer(
                        plan.layer(depth),
                        shards.stream()
                                .filter(it -> depth < it.layers.size())
                                .map(it -> it.layers.get(depth))
                                .toList()))
                .toList();
        return new GenerationStats(shards.get(0).start, removedIn(shards), layers);
    }

    private static LayerStats joinLayer(LayerShape whole, List<LayerStats> shards) {
        long keys = shards.stream().mapToLong(LayerStats::insertions).sum();
        return new LayerStats(
                whole.sizing().bits(),
                whole.sizing().hashFunctions(),
                keys,
                shards.stream().mapToLong(LayerStats::setBits).sum(),
                whole.sizing().falsePositiveRate(keys),
                shards.stream()
                                .mapToDouble(LayerStats::estimatedFalsePositiveRate)
                                .sum()
                        / whole.shards(),
                shards.stream().mapToLong(LayerStats::memoryBytes).sum());
    }

    private static long removedIn(List<GenerationStats> parts) {
        return parts.stream().mapToLong(GenerationStats::removed).sum();
    }
}
