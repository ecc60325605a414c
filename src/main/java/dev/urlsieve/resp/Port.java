package dev.urlsieve.resp;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.access.ApiKeys;
import dev.urlsieve.config.Limits;
import dev.urlsieve.config.Settings;
import dev.urlsieve.filter.RequestBudget;
import dev.urlsieve.registry.FilterRegistry;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;

/**
 * What the port's connections share.
 *
 * @param workers for commands that may wait, which an event loop must not
 */
record Port(
        FilterRegistry registry,
        ApiKeys keys,
        Limits limits,
        Settings.Resp defaults,
        RequestBudget budget,
        EventLoops loops,
        Executor workers,
        Adds adds,
        Map<Verb, LongAdder> commandCounts,
        BooleanSupplier isStopping) {

    void count(Verb verb) {
        requireNonNull(commandCounts.get(verb)).increment();
    }
}
