package dev.urlsieve.metrics;

import dev.urlsieve.cluster.Cluster;
import dev.urlsieve.cluster.ClusterStatus;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.FilterStore;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** A member's readiness and series. A single node has nothing to wait for, and none of the series. */
@Component("clusterHealthIndicator")
class ClusterHealth implements HealthIndicator {
    private final FilterStore store;

    ClusterHealth(FilterStore store, MeterRegistry meters) {
        this.store = store;
        if (store instanceof Cluster cluster) {
            publish(cluster, meters);
        }
    }

    @Override
    public Health health() {
        String why = store instanceof Cluster cluster ? cluster.whyNotReady() : null;
        return why == null
                ? Health.up().build()
                : Health.outOfService().withDetail("reason", why).build();
    }

    private static void publish(Cluster cluster, MeterRegistry meters) {
        Map.of("up", true, "down", false)
                .forEach((state, up) -> Gauge.builder(
                                "urlsieve.cluster.members",
                                () -> figure(
                                        cluster,
                                        status -> status.members().stream()
                                                .filter(member -> member.up() == up)
                                                .count()))
                        .description("Members, as this one sees them")
                        .tag("state", state)
                        .register(meters));
        Gauge.builder("urlsieve.cluster.settled", () -> figure(cluster, status -> status.settled() ? 1 : 0))
                .description("1 if no data is moving")
                .register(meters);
        Gauge.builder("urlsieve.cluster.serving", () -> cluster.whyNotReady() == null ? 1 : 0)
                .description("1 if this member answers calls")
                .register(meters);
        FunctionCounter.builder("urlsieve.cluster.sent.bytes", cluster, Cluster::sentBytes)
                .description("Sent to other members")
                .register(meters);
    }

    private static double figure(Cluster cluster, ToDoubleFunction<ClusterStatus> figure) {
        try {
            return figure.applyAsDouble(cluster.status());
        } catch (Refusal notJoined) {
            return Double.NaN;
        }
    }
}
