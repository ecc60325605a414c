package dev.urlsieve.cluster.membership;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Calls;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a request over a failover, so that its caller sees a pause and no error. */
public record Retries(Membership membership, Calls calls) {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

    private static final long LONGEST_PAUSE_MILLIS = 250;

    private static final RateLimiter WARNINGS = RateLimiter.create(0.2);

    public void run(Runnable attempt) {
        get(returning(attempt));
    }

    /** The attempt runs on another thread, and may go on after this has given up. */
    public <T> T get(Supplier<T> attempt) {
        return get(attempt, new Deadline(() -> false));
    }

    public void runSlowly(Runnable attempt) {
        getSlowly(returning(attempt));
    }

    /** For work whose time grows with the data, such as a feed. It may take as long as every member is well. */
    public <T> T getSlowly(Supplier<T> attempt) {
        return get(attempt, new Deadline(membership::areAllWell));
    }

    private static Supplier<Boolean> returning(Runnable attempt) {
        return () -> {
            attempt.run();
            return true;
        };
    }

    private <T> T get(Supplier<T> attempt, Deadline deadline) {
        Stopwatch failing = Stopwatch.createUnstarted();
        for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            membership.checkLease();
            try {
                return deadline.await(attempt);
            } catch (RetryableClusterException e) {
                if (!failing.isRunning()) {
                    failing.start();
                }
                giveUpIfHopeless(Comparators.max(failing.elapsed(), deadline.waited()), e);
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
            }
        }
    }

    /** Returns once every member that could still answer has run the call. */
    public void onAll(Call.Notice<?> notice) {
        runSlowly(() -> {
            calls.callAll(membership.roster().online(), notice);
            membership.awaitSettled();
        });
    }

    private void giveUpIfHopeless(Duration failing, RuntimeException failure) {
        if (membership.topology.hasLostShards()
                && !membership.roster().missing().isEmpty()) {
            throw Refusal.unavailable(
                    "Every copy of some shards is on members that are down. " + membership.whomItAwaits());
        }
        if (failing.compareTo(Deadline.PATIENCE) > 0) {
            if (WARNINGS.tryAcquire()) {
                LOG.warn("A request was given up after {} s", failing.toSeconds(), failure);
            }
            throw Deadline.refusal();
        }
    }
}
