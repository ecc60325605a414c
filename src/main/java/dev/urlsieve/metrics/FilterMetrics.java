package dev.urlsieve.metrics;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.SeenSet;
import dev.urlsieve.engine.Tally;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.subscription.Subscription;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.search.Search;
import java.util.List;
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
        filter.asBlacklist().ifPresent(blacklist -> {
            publish(series, blacklist.sources());
            blacklist
                    .subscriptions()
                    .forEach(feed -> publish(series.with("source", feed.spec().source()), feed));
        });
    }

    @Override
    public void removed(Filter filter) {
        filter.asBlacklist().ifPresent(blacklist -> blacklist.sources().watch(list -> {}));
        Search.in(meters).tag(LABEL, filter.name()).meters().forEach(meters::remove);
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

    private static void publish(Series series, Subscription feed) {
        series.gauge(
                "feed.age.seconds",
                "Time since the feed was last loaded or found unchanged",
                () -> feed.age().toMillis() / 1000.0);
        series.gauge(
                "feed.interval.seconds",
                "Configured time from one refresh to the next",
                () -> feed.spec().interval().toMillis() / 1000.0);
        series.gauge(
                "feed.held",
                "1 if the last refresh was held, as it would have dropped too many rules",
                () -> feed.isHeld() ? 1 : 0);
        series.gauge(
                "feed.awaited", "1 while the feed is required and has never loaded", () -> feed.isAwaited() ? 1 : 0);
        series.counter("feed.failures", "Refreshes that failed", feed, Subscription::failures);
    }

    private static void publish(Series series, Sources sources) {
        MultiGauge rules = series.gauges("source.rules", "Rules that the source has");
        MultiGauge skipped = series.gauges("source.skipped.lines", "Lines that gave no rule when it was last loaded");
        sources.watch(list -> {
            rules.register(rows(list, sources, SourceInfo::rules));
            skipped.register(rows(list, sources, source -> source.skipped().count()));
        });
    }

    private static List<MultiGauge.Row<?>> rows(
            List<SourceInfo> list, Sources sources, ToLongFunction<SourceInfo> figure) {
        return list.stream()
                .map(SourceInfo::name)
                .<MultiGauge.Row<?>>map(name -> MultiGauge.Row.of(
                        Tags.of("source", name),
                        () -> sources.find(name).map(figure::applyAsLong).orElse(0L)))
                .toList();
    }
}
