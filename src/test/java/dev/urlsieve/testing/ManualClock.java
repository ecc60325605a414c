package dev.urlsieve.testing;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

public final class ManualClock implements InstantSource {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2027-01-01T00:00:00Z"));

    public void advance(Duration time) {
        now.updateAndGet(it -> it.plus(time));
    }

    public Ticker asTicker() {
        return new Ticker() {
            @Override
            public long read() {
                return TimeUnit.MILLISECONDS.toNanos(millis());
            }
        };
    }

    @Override
    public Instant instant() {
        return now.get();
    }
}
