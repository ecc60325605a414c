package dev.urlsieve.subscription;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.filter.Daemons;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refreshes each configured feed in the background, for as long as its blacklist exists. */
public final class Subscriptions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);

    /** So that one stalled server doesn't hold up every other feed. */
    private static final int THREADS = 2;

    private static final Duration WAIT_FOR_STOP = Duration.ofSeconds(20);
    private static final Duration TURN_POLL = Duration.ofSeconds(1);

    private final ScheduledThreadPoolExecutor threads = new ScheduledThreadPoolExecutor(THREADS, Daemons.named("feed"));
    private final List<Subscription> running = new CopyOnWriteArrayList<>();
    private final List<FeedSpec> feeds;
    private final FeedLimits limits;

    private final InstantSource clock;
    private final Predicate<FeedSpec> isOursToFetch;

    private final Supplier<CloseableHttpClient> client;

    public Subscriptions(
            List<FeedSpec> feeds, FeedLimits limits, InstantSource clock, Predicate<FeedSpec> isOursToFetch) {
        this.feeds = feeds;
        this.limits = limits;

        this.clock = clock;
        this.isOursToFetch = isOursToFetch;

        // Loading the trusted certificates would slow every start.
        client = Suppliers.memoize(() -> WebOrigin.newClient(limits, new Proxies(System.getenv())));
        threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public boolean isAnyAwaited() {
        return running.stream().anyMatch(Subscription::isAwaited);
    }

    /** Starts those that are configured for this blacklist. */
    public synchronized List<Subscription> start(String filter, Sources sources) {
        return feedsOf(filter).map(spec -> start(spec, sources)).toList();
    }

    public void warnOfAnyFor(String seenSet) {
        feedsOf(seenSet)
                .forEach(spec -> LOG.error(
                        "The feed {} is not loaded: that filter is no blacklist. Delete it and restart.", spec));
    }

    public synchronized void stop(String filter) {
        running.stream().filter(it -> it.spec().filter().equals(filter)).forEach(Subscription::stop);
        running.removeIf(Subscription::isStopped);
    }

    @Override
    public void close() {
        synchronized (this) {
            running.forEach(Subscription::stop);
            threads.shutdown();
        }
        if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, WAIT_FOR_STOP)) {
            LOG.warn("A feed was still being stored at shutdown");
        }
    }

    private Stream<FeedSpec> feedsOf(String filter) {
        return feeds.stream().filter(spec -> spec.filter().equals(filter));
    }

    private Subscription start(FeedSpec spec, Sources sources) {
        Origin origin =
                spec.isFile() ? new FileOrigin(Path.of(spec.address())) : new WebOrigin(spec, client, limits, clock);
        Subscription subscription = new Subscription(spec, origin, sources, limits, clock);
        running.add(subscription);
        awaitTurn(subscription);
        return subscription;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refresh reports its own failures.
    private synchronized void schedule(Runnable step, Duration delay) {
        if (!threads.isShutdown()) {
            threads.schedule(step, delay.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** In a cluster, one member fetches and the rest stand by. */
    private void awaitTurn(Subscription subscription) {
        if (subscription.isStopped()) {
            return;
        }
        subscription.noteStoredRefresh();
        if (isOursToFetch.test(subscription.spec())) {
            schedule(() -> refresh(subscription), subscription.firstDelay());
        } else {
            schedule(() -> awaitTurn(subscription), TURN_POLL);
        }
    }

    private void refresh(Subscription subscription) {
        if (subscription.isStopped() || !isOursToFetch.test(subscription.spec())) {
            awaitTurn(subscription);
        } else {
            schedule(() -> refresh(subscription), subscription.refresh());
        }
    }
}
