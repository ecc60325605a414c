package dev.urlsieve.resp;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.config.Limits;
import dev.urlsieve.config.Settings;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.filter.RequestBudget;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;

/**
 * What the port's connections share.
 *
 * @param waitingRounds those that a worker or the disk has yet to finish
 */
record Port(
        Engine engine,
        Limits limits,
        Settings.Resp defaults,
        RequestBudget budget,
        EventLoops loops,
        Set<CompletableFuture<?>> waitingRounds,
        Map<Verb, LongAdder> commandCounts,
        BooleanSupplier isStopping) {

    void count(Verb verb) {
        requireNonNull(commandCounts.get(verb)).increment();
    }
}
