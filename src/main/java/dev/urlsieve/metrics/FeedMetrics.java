package dev.urlsieve.metrics;

import dev.urlsieve.subscription.Subscription;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;

/** Gives each subscription its series. {@link FilterMetrics} removes them with the filter's others. */
public final class FeedMetrics {
    private FeedMetrics() {}

    public static void publish(MeterRegistry meters, Subscription subscription) {
        Tags labels = Tags.of(
                "filter",
                subscription.spec().filter(),
                "source",
                subscription.spec().source());
        Gauge.builder("urlsieve.feed.age.seconds", subscription, it -> it.age().toMillis() / 1000.0)
                .description("Time since the feed was last loaded or found unchanged")
                .tags(labels)
                .register(meters);
        Gauge.builder(
                        "urlsieve.feed.interval.seconds",
                        subscription,
                        it -> it.spec().interval().toMillis() / 1000.0)
                .description("Configured time from one refresh to the next")
                .tags(labels)
                .register(meters);
        Gauge.builder("urlsieve.feed.held", subscription, it -> it.isHeld() ? 1 : 0)
                .description("1 if the last refresh was held, as it would have dropped too many rules")
                .tags(labels)
                .register(meters);
        Gauge.builder("urlsieve.feed.awaited", subscription, it -> it.isAwaited() ? 1 : 0)
                .description("1 while the feed is required and has never loaded")
                .tags(labels)
                .register(meters);
        FunctionCounter.builder("urlsieve.feed.failures", subscription, Subscription::failures)
                .description("Refreshes that failed")
                .tags(labels)
                .register(meters);
    }
}
