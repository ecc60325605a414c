package dev.urlsieve.metrics;

import dev.urlsieve.cluster.Cluster;
import dev.urlsieve.cluster.membership.ClusterStatus;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** The series that belong to no one filter. */
@Component
public class ServiceMetrics {
    ServiceMetrics(MeterRegistry meters, Resources resources, Engine engine) {
        Series series = new Series(meters);
        publish(series.with("budget", "filters"), resources.filterMemory());
        publish(series.with("budget", "idempotency"), resources.idempotencyMemory());
        series.gauge("unavailable.filters", "Stored filters that could not be opened", engine::countUnavailable);
        engine.cluster().ifPresent(cluster -> publish(series, cluster));
    }

    /** Takes nanoseconds. */
    public static LongConsumer journalSyncTimer(MeterRegistry meters) {
        Timer timer = Timer.builder("urlsieve.journal.sync")
                .description("Time to sync a journal")
                .register(meters);
        return nanos -> timer.record(nanos, TimeUnit.NANOSECONDS);
    }

    private static void publish(Series series, MemoryBudget budget) {
        series.gauge("budget.used.bytes", "Heap reserved from a budget", budget::usedBytes);
        series.gauge("budget.limit.bytes", "Heap that a budget may reserve", budget::limitBytes);
    }

    private static void publish(Series series, Cluster cluster) {
        Map.of("up", true, "down", false)
                .forEach((state, up) -> series.with("state", state)
                        .gauge(
                                "cluster.members",
                                "Members, as this one sees them",
                                figure(cluster, status -> count(status, up))));
        series.gauge("cluster.settled", "1 if no data is moving", figure(cluster, status -> status.settled() ? 1 : 0));
        series.gauge("cluster.serving", "1 if this member answers calls", () -> cluster.isCurrent() ? 1 : 0);
        series.counter("cluster.sent.bytes", "Sent to other members", cluster, Cluster::sentBytes);
    }

    private static long count(ClusterStatus status, boolean up) {
        return status.members().stream().filter(member -> member.up() == up).count();
    }

    private static Supplier<Number> figure(Cluster cluster, ToDoubleFunction<ClusterStatus> figure) {
        return () -> {
            try {
                return figure.applyAsDouble(cluster.status());
            } catch (Refusal notJoined) {
                return Double.NaN;
            }
        };
    }
}
