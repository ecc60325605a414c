package dev.urlsieve.http;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.bloom.Sizing;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.registry.NamedFilter;
import java.util.List;

record StatsReply(
        String name,
        @JsonUnwrapped FilterRequest settings,
        long bits,
        int hashFunctions,
        long insertions,
        double theoreticalFalsePositiveRate,
        double estimatedFalsePositiveRate,
        double fillRatio,
        long memoryBytes,
        List<LayerStats> layers) {

    static StatsReply of(NamedFilter named) {
        FilterSettings settings = named.filter().settings();
        Sizing sizing = Sizing.of(settings.expectedInsertions(), settings.falsePositiveRate());
        FilterStats stats = named.filter().stats();
        return new StatsReply(
                named.name(),
                settings.asRequest(),
                sizing.bits(),
                sizing.hashFunctions(),
                stats.insertions(),
                stats.theoreticalFalsePositiveRate(),
                stats.estimatedFalsePositiveRate(),
                stats.fillRatio(),
                stats.memoryBytes(),
                stats.layers());
    }
}
