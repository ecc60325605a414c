package dev.urlsieve.metrics;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.SeenSet;
import dev.urlsieve.engine.Tally;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.QueueCounts;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Gives each filter, source and feed its series, for as long as it exists. */
@Component
class FilterMetrics implements Engine.Listener {
    private static final String LABEL = "filter";

    private final MeterRegistry meters;
    private final Engine engine;

    FilterMetrics(MeterRegistry meters, Engine engine) {
        this.meters = meters;
        this.engine = engine;
        engine.addListener(this);
    }

    @Override
    public void added(Filter filter) {
        Series series = new Series(meters).with(LABEL, filter.name());
        count(series, "adds", "URLs sent to be added", filter.tally(Operation.ADD), "added", "duplicate");
        count(series, "checks", "URLs checked", filter.tally(Operation.CHECK), "present", "absent");
        count(series, "removals", "URLs sent to be removed", filter.tally(Operation.REMOVE), "removed", "absent");
        series.gauge("insertions", "Keys in the filter now", stat(filter, FilterStats::insertions));
        series.gauge(
                "expected.insertions", "The n that the filter was sized for", filter.settings()::expectedInsertions);
        series.gauge(
                "theoretical.false.positive.rate",
                "Error by the formula, at the current count",
                stat(filter, FilterStats::theoreticalFalsePositiveRate));
        series.gauge(
                "estimated.false.positive.rate",
                "Error from the bits really set",
                stat(filter, FilterStats::estimatedFalsePositiveRate));
        series.gauge("fill.ratio", "Share of the bits that are set", stat(filter, FilterStats::fillRatio));
        series.gauge("memory.bytes", "Size of the filter's bits", stat(filter, FilterStats::memoryBytes));
        // Not by way of the stats, which a cluster may lack just when storage fails.
        series.gauge("storage.failing", "1 if the last write failed", () -> engine.isFailing(filter) ? 1 : 0);
        filter.asSeenSet().ifPresent(seenSet -> publishQueue(series, seenSet));
        filter.asBlacklist()
                .ifPresent(blacklist -> blacklist.sources().watch(new SourceMetrics(series, blacklist)::update));
    }

    @Override
    public void removed(Filter filter) {
        new Series(meters).with(LABEL, filter.name()).remove("");
    }

    private static void count(Series series, String name, String description, Tally tally, String yes, String no) {
        Map.of(yes, tally.yes(), no, tally.no(), "invalid", tally.invalid())
                .forEach((result, count) ->
                        series.with("result", result).counter(name, description, count, LongAdder::sum));
    }

    private static Supplier<Number> stat(Filter filter, ToDoubleFunction<FilterStats> figure) {
        return () -> {
            FilterStats stats = filter.recentStats();
            return stats == null ? Double.NaN : figure.applyAsDouble(stats);
        };
    }

    private static void publishQueue(Series series, SeenSet seenSet) {
        Map.<String, ToLongFunction<QueueCounts>>of(
                        "waiting", QueueCounts::waiting, "leased", QueueCounts::leased, "failed", QueueCounts::failed)
                .forEach((state, count) -> series.with("state", state)
                        .gauge(
                                "queue.items",
                                "Unfinished items",
                                stat(seenSet, stats -> count.applyAsLong(requireNonNull(stats.queue())))));
        series.counter("queue.done", "Items marked done", seenSet.queue().finished(), LongAdder::sum);
    }
}
