package dev.urlsieve.cluster.membership;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Daemons;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Bounds a caller's wait. Ignite's calls can block for as long as a member is sick, and an interrupt could close its
 * files. So the work runs on another thread, and is left to end by itself.
 */
final class Deadline {
    static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final long POLL_MILLIS = 250;

    /** Over twice the workers, so that only work which was left behind can use them up. */
    private static final int MOST_THREADS = 1_000;

    private static final Executor THREADS = new ThreadPoolExecutor(
            0, MOST_THREADS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), Daemons.named("attempt"));

    private final Stopwatch waited = Stopwatch.createStarted();
    private final BooleanSupplier isExcused;

    /** Time counts from the last moment at which the wait was excused. */
    Deadline(BooleanSupplier isExcused) {
        this.isExcused = isExcused;
    }

    static Refusal refusal() {
        return Refusal.unavailable("The cluster did not settle within " + PATIENCE.toSeconds()
                + " seconds. Retry, and see GET /v1/cluster.");
    }

    Duration waited() {
        return waited.elapsed();
    }

    <T> T await(Supplier<T> work) {
        CompletableFuture<T> result;
        try {
            result = CompletableFuture.supplyAsync(work, THREADS);
        } catch (RejectedExecutionException e) {
            throw Refusal.unavailable("Too many calls are waiting for the cluster. Retry, and see GET /v1/cluster.");
        }
        while (!awaitEnd(result)) {
            if (isExcused.getAsBoolean()) {
                waited.reset().start();
            } else if (waited.elapsed().compareTo(PATIENCE) > 0) {
                throw refusal();
            }
        }
        return Completions.await(result);
    }

    private static boolean awaitEnd(Future<?> work) {
        try {
            Uninterruptibles.getUninterruptibly(work, POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // The caller takes the failure from the future.
        }
        return work.isDone();
    }
}
