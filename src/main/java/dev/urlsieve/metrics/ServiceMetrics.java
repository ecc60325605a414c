package dev.urlsieve.metrics;

import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.FilterStore;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.springframework.stereotype.Component;

/** The series that belong to no one filter. */
@Component
public class ServiceMetrics {
    ServiceMetrics(MeterRegistry meters, Resources resources, FilterStore store) {
        publish(meters, "filters", resources.filterMemory());
        publish(meters, "idempotency", resources.idempotencyMemory());
        Gauge.builder(
                        "urlsieve.unavailable.filters",
                        store,
                        it -> it.unavailable().size())
                .description("Stored filters that could not be opened")
                .register(meters);
    }

    /** Takes nanoseconds. */
    public static LongConsumer journalSyncTimer(MeterRegistry meters) {
        Timer timer = Timer.builder("urlsieve.journal.sync")
                .description("Time to sync a journal")
                .register(meters);
        return nanos -> timer.record(nanos, TimeUnit.NANOSECONDS);
    }

    private static void publish(MeterRegistry meters, String name, MemoryBudget budget) {
        Gauge.builder("urlsieve.budget.used.bytes", budget, MemoryBudget::usedBytes)
                .description("Heap reserved from a budget")
                .tag("budget", name)
                .register(meters);
        Gauge.builder("urlsieve.budget.limit.bytes", budget, MemoryBudget::limitBytes)
                .description("Heap that a budget may reserve")
                .tag("budget", name)
                .register(meters);
    }
}
