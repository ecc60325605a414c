package dev.urlsieve.metrics;

import dev.urlsieve.subscription.Subscriptions;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Keeps readiness down while a blacklist waits for a required feed. Anyone can read it, so it names no feed. */
@Component("feedsHealthIndicator")
class FeedHealth implements HealthIndicator {
    private final Subscriptions subscriptions;

    FeedHealth(Subscriptions subscriptions) {
        this.subscriptions = subscriptions;
    }

    @Override
    public Health health() {
        return subscriptions.isAnyAwaited()
                ? Health.outOfService()
                        .withDetail("reason", "A required feed has not loaded yet. Its blacklist's sources say why.")
                        .build()
                : Health.up().build();
    }
}
