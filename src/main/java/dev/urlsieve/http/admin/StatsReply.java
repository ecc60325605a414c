package dev.urlsieve.http.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.bloom.Sizing;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.QueueCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        List<LayerStats> layers,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable QueueCounts queue) {

    static StatsReply of(Filter filter) {
        FilterSettings settings = filter.settings();
        Sizing sizing = Sizing.of(settings.expectedInsertions(), settings.falsePositiveRate());
        FilterStats stats = filter.stats();
        return new StatsReply(
                filter.name(),
                settings.asRequest(),
                sizing.bits(),
                sizing.hashFunctions(),
                stats.insertions(),
                stats.theoreticalFalsePositiveRate(),
                stats.estimatedFalsePositiveRate(),
                stats.fillRatio(),
                stats.memoryBytes(),
                stats.layers(),
                stats.queue());
    }
}
