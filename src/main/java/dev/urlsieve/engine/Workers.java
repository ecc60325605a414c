package dev.urlsieve.engine;

import java.util.concurrent.Executor;

/** Threads for calls that may wait. Checks have their own, so that a stalled disk holds up only changes. */
public record Workers(Executor checks, Executor changes) {
    public Executor of(Operation operation) {
        return operation == Operation.CHECK ? checks : changes;
    }
}
