package dev.urlsieve.metrics;

import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import dev.urlsieve.registry.Tally;
import dev.urlsieve.storage.FilterStore;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.search.Search;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** Gives each filter its series, for as long as it exists. */
@Component
class FilterMetrics implements FilterRegistry.Listener {
    private static final String LABEL = "filter";

    private final MeterRegistry meters;
    private final FilterStore store;

    FilterMetrics(MeterRegistry meters, FilterStore store) {
        this.store = store;
        this.meters = meters;
    }

    @Override
    public void added(NamedFilter named) {
        count(named, "adds", "URLs sent to be added", named.adds(), "added", "duplicate");
        count(named, "checks", "URLs checked", named.checks(), "present", "absent");
        count(named, "removals", "URLs sent to be removed", named.removals(), "removed", "absent");
        gauge(named, "insertions", "Keys in the filter now", FilterStats::insertions);
        gauge(
                named,
                "expected.insertions",
                "The n that the filter was sized for",
                stats -> named.filter().settings().expectedInsertions());
        gauge(
                named,
                "theoretical.false.positive.rate",
                "Error by the formula, at the current count",
                FilterStats::theoreticalFalsePositiveRate);
        gauge(
                named,
                "estimated.false.positive.rate",
                "Error from the bits really set",
                FilterStats::estimatedFalsePositiveRate);
        gauge(named, "fill.ratio", "Share of the bits that are set", FilterStats::fillRatio);
        gauge(named, "memory.bytes", "Size of the filter's bits", FilterStats::memoryBytes);
        // Not by way of the stats, which a cluster may lack just when storage fails.
        Gauge.builder("urlsieve.storage.failing", named, it -> store.isFailing(it.name()) ? 1 : 0)
                .description("1 if the last write failed")
                .tag(LABEL, named.name())
                .register(meters);
    }

    @Override
    public void removed(NamedFilter named) {
        Search.in(meters).tag(LABEL, named.name()).meters().forEach(meters::remove);
    }

    private void count(NamedFilter named, String name, String description, Tally tally, String yes, String no) {
        Map.of(yes, tally.yes(), no, tally.no(), "invalid", tally.invalid())
                .forEach((result, count) -> FunctionCounter.builder("urlsieve." + name, count, LongAdder::sum)
                        .description(description)
                        .tags(LABEL, named.name(), "result", result)
                        .register(meters));
    }

    private void gauge(NamedFilter named, String name, String description, ToDoubleFunction<FilterStats> figure) {
        Gauge.builder("urlsieve." + name, named, it -> {
                    FilterStats stats = it.filter().recentStats();
                    return stats == null ? Double.NaN : figure.applyAsDouble(stats);
                })
                .description(description)
                .tag(LABEL, named.name())
                .register(meters);
    }
}
