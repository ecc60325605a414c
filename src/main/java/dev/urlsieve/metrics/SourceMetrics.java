package dev.urlsieve.metrics;

import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Gives each source of a blacklist its series, for as long as the source exists. */
@Component
class SourceMetrics implements FilterRegistry.Listener {
    private final MeterRegistry meters;

    SourceMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    @Override
    public void added(NamedFilter named) {
        if (named.filter() instanceof RuleSet blacklist) {
            MultiGauge rules = gauge("rules", "Rules that the source has", named);
            MultiGauge skipped = gauge("skipped.lines", "Lines that gave no rule when it was last loaded", named);
            Sources sources = blacklist.sources();
            sources.watch(list -> {
                rules.register(rows(list, sources, SourceInfo::rules));
                skipped.register(rows(list, sources, source -> source.skipped().count()));
            });
        }
    }

    /** {@link FilterMetrics} removes the series with the filter's others. */
    @Override
    public void removed(NamedFilter named) {
        if (named.filter() instanceof RuleSet blacklist) {
            blacklist.sources().watch(list -> {});
        }
    }

    private MultiGauge gauge(String name, String description, NamedFilter named) {
        return MultiGauge.builder("urlsieve.source." + name)
                .description(description)
                .tag("filter", named.name())
                .register(meters);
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
