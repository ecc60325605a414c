package dev.urlsieve.cluster;

import com.google.common.collect.Streams;
import java.util.List;
import org.apache.ignite.spi.IgniteSpiMultipleInstancesSupport;
import org.apache.ignite.spi.metric.BooleanMetric;
import org.apache.ignite.spi.metric.ReadOnlyMetricManager;
import org.apache.ignite.spi.metric.ReadOnlyMetricRegistry;
import org.apache.ignite.spi.metric.noop.NoopMetricExporterSpi;

/** Ignite's public API says whether data is moving only to an exporter of its metrics. */
@IgniteSpiMultipleInstancesSupport(true)
final class RebalanceWatch extends NoopMetricExporterSpi {
    private volatile Iterable<ReadOnlyMetricRegistry> registries = List.of();

    @Override
    public void setMetricRegistry(ReadOnlyMetricManager manager) {
        registries = manager;
    }

    boolean isDone() {
        return Streams.stream(registries)
                .filter(registry -> registry.name().equals("cluster"))
                .anyMatch(registry -> registry.findMetric("Rebalanced") instanceof BooleanMetric done && done.value());
    }
}
