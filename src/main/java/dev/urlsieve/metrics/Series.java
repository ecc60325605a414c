package dev.urlsieve.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.search.Search;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Registers series that have these labels, under names that begin with ours. */
public record Series(MeterRegistry meters, Tags labels) {
    public Series(MeterRegistry meters) {
        this(meters, Tags.empty());
    }

    public Series with(String label, String value) {
        return new Series(meters, labels.and(label, value));
    }

    public void gauge(String name, String description, Supplier<Number> figure) {
        Gauge.builder("urlsieve." + name, figure)
                .description(description)
                .tags(labels)
                .register(meters);
    }

    /** The counter lasts only while something else refers to the source. */
    public <T> void counter(String name, String description, T source, ToDoubleFunction<T> count) {
        FunctionCounter.builder("urlsieve." + name, source, count)
                .description(description)
                .tags(labels)
                .register(meters);
    }

    /** Those with these labels whose names begin so. */
    void remove(String prefix) {
        Search.in(meters)
                .name(name -> name.startsWith("urlsieve." + prefix))
                .tags(labels)
                .meters()
                .forEach(meters::remove);
    }
}
