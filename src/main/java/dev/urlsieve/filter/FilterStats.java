package dev.urlsieve.filter;

import dev.urlsieve.bloom.LayerStats;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A filter's figures at one moment. */
public record FilterStats(
        long insertions, List<LayerStats> layers, @Nullable QueueCounts queue) {
    public FilterStats(long insertions, List<LayerStats> layers) {
        this(insertions, layers, null);
    }

    public FilterStats with(QueueCounts counts) {
        return new FilterStats(insertions, layers, counts);
    }

    /** By the formula, at each layer's count. */
    public double theoreticalFalsePositiveRate() {
        return anyLayerErrs(LayerStats::theoreticalFalsePositiveRate);
    }

    /** From the bits really set. */
    public double estimatedFalsePositiveRate() {
        return anyLayerErrs(LayerStats::estimatedFalsePositiveRate);
    }

    public double fillRatio() {
        long bits = layers.stream().mapToLong(LayerStats::bits).sum();
        return bits == 0
                ? 0
                : (double) layers.stream().mapToLong(LayerStats::setBits).sum() / bits;
    }

    public long memoryBytes() {
        return layers.stream().mapToLong(LayerStats::memoryBytes).sum();
    }

    /** 1 - the product of (1 - rate), in a form that keeps tiny rates exact. */
    private double anyLayerErrs(ToDoubleFunction<LayerStats> rate) {
        return layers.stream().mapToDouble(rate).reduce(0, (a, b) -> a + b - a * b);
    }
}
