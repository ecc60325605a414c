package dev.urlsieve.metrics;

import dev.urlsieve.cluster.Cluster;
import dev.urlsieve.engine.Engine;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What readiness waits for besides the start. Anyone can read it, so it names no feed. */
@Configuration(proxyBeanMethods = false)
class Readiness {
    @Bean
    HealthIndicator clusterHealthIndicator(Engine engine) {
        return () -> health(engine.cluster().map(Cluster::whyNotReady).orElse(null));
    }

    @Bean
    HealthIndicator feedsHealthIndicator(Engine engine) {
        return () -> health(
                engine.awaitsAFeed() ? "A required feed has not loaded yet. Its blacklist's sources say why." : null);
    }

    private static Health health(@Nullable String whyNotReady) {
        return (whyNotReady == null ? Health.up() : Health.outOfService().withDetail("reason", whyNotReady)).build();
    }
}
