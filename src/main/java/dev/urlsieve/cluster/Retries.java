package dev.urlsieve.cluster;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a request over a failover, so that its caller sees a pause and no error. */
final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final long LONGEST_PAUSE_MILLIS = 250;

    private final Member self;
    private final RateLimiter warnings = RateLimiter.create(0.2);

    Retries(Member self) {
        this.self = self;
    }

    void run(Runnable attempt) {
        get(() -> {
            attempt.run();
            return true;
        });
    }

    <T> T get(Supplier<T> attempt) {
        Stopwatch failing = Stopwatch.createUnstarted();
        for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            self.checkLease();
            try {
                return attempt.get();
            } catch (RuntimeException e) {
                if (!RetryableClusterException.covers(e)) {
                    throw e;
                }
                if (!failing.isRunning()) {
                    failing.start();
                }
                giveUpIfHopeless(failing.elapsed(), e);
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
            }
        }
    }

    /** Returns once every member that could still answer has run the call. */
    void onAll(Call<Boolean> call) {
        run(() -> {
            self.calls.callAll(call);
            self.lease.awaitSettled();
        });
    }

    private void giveUpIfHopeless(Duration failing, RuntimeException failure) {
        if (self.shardLogs.hasLostPartitions() && !self.roster().missing().isEmpty()) {
            throw Refusal.unavailable("Every copy of some shards is on members that are down. " + self.whomItAwaits());
        }
        if (failing.compareTo(PATIENCE) > 0) {
            if (warnings.tryAcquire()) {
                LOG.warn("A request was given up after {} s", failing.toSeconds(), failure);
            }
            throw Refusal.unavailable("The cluster did not settle within " + PATIENCE.toSeconds()
                    + " seconds. Retry, and see GET /v1/cluster.");
        }
    }
}
