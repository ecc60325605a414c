package dev.urlsieve.metrics;

import com.google.common.collect.Sets;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.engine.Blacklist;
import dev.urlsieve.subscription.Subscription;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gives each source and each subscription of one blacklist its series, for as long as it exists. */
final class SourceMetrics {
    private final Series series;
    private final Blacklist blacklist;
    private Set<String> sources = Set.of();
    private Set<Subscription> feeds = Set.of();

    SourceMetrics(Series series, Blacklist blacklist) {
        this.series = series;
        this.blacklist = blacklist;
    }

    /** Calls must take turns. */
    void update() {
        Set<String> newSources =
                blacklist.sources().list().stream().map(SourceInfo::name).collect(Collectors.toSet());
        Set<Subscription> newFeeds = Set.copyOf(blacklist.feeds().list());
        Sets.difference(sources, newSources).forEach(name -> of(name).remove("source."));
        Sets.difference(feeds, newFeeds)
                .forEach(feed -> of(feed.spec().source()).remove("feed."));
        Sets.difference(newSources, sources).forEach(this::publish);
        Sets.difference(newFeeds, feeds).forEach(feed -> publish(of(feed.spec().source()), feed));
        sources = newSources;
        feeds = newFeeds;
    }

    private Series of(String source) {
        return series.with("source", source);
    }

    private void publish(String source) {
        of(source).gauge("source.rules", "Rules that the source has", () -> figure(source, SourceInfo::rules));
        of(source)
                .gauge(
                        "source.skipped.lines",
                        "Lines that gave no rule when it was last loaded",
                        () -> figure(source, info -> info.skipped().count()));
        of(source)
                .counter(
                        "source.hits",
                        "Checked URLs that it blocked or cleared, or would have if it were enforced",
                        this,
                        metrics -> metrics.figure(source, SourceInfo::hits));
    }

    private long figure(String source, Function<SourceInfo, Long> figure) {
        return blacklist.sources().find(source).map(figure).orElse(0L);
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
        series.gauge("feed.paused", "1 while its refreshes are paused", () -> feed.isPaused() ? 1 : 0);
        series.gauge(
                "feed.awaited", "1 while the feed is required and has never loaded", () -> feed.isAwaited() ? 1 : 0);
        series.counter("feed.failures", "Refreshes that failed", feed, Subscription::failures);
    }
}
