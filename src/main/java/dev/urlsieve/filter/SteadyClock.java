package dev.urlsieve.filter;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/** The wall clock as it was at the start, and the time that has passed since. So a step of the wall clock changes nothing. */
public final class SteadyClock implements InstantSource {
    private final long startMillis;
    private final long startNanos = System.nanoTime();

    /** @param lag how far the last process's clock was behind the wall clock */
    public SteadyClock(Duration lag) {
        startMillis = System.currentTimeMillis() - lag.toMillis();
    }

    @Override
    public long millis() {
        return startMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }
}
