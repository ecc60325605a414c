package dev.urlsieve.subscription;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.filter.Daemons;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refreshes each subscribed feed in the background, for as long as its blacklist exists. */
public final class Subscriptions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);

    /** So that one stalled server doesn't hold up every other feed. */
    private static final int THREADS = 2;

    private static final Duration WAIT_FOR_STOP = Duration.ofSeconds(20);
    private static final Duration TURN_POLL = Duration.ofSeconds(1);

    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(THREADS, Daemons.named("feed"), new ThreadPoolExecutor.DiscardPolicy());
    private final Map<String, Feeds> byFilter = new ConcurrentHashMap<>();
    private final List<FeedSpec> configured;
    private final FeedLimits limits;
    private final WebClients clients;
    private final InstantSource clock;
    private final Predicate<FeedSpec> isOursToFetch;

    public Subscriptions(
            List<FeedSpec> configured,
            FeedLimits limits,
            AddressGuard guard,
            InstantSource clock,
            Predicate<FeedSpec> isOursToFetch) {
        this.configured = configured;
        this.limits = limits;
        this.clock = clock;
        this.isOursToFetch = isOursToFetch;
        clients = new WebClients(limits, System.getenv(), guard);
        threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public boolean isAnyAwaited() {
        return byFilter.values().stream()
                .flatMap(feeds -> feeds.list().stream())
                .anyMatch(Subscription::isAwaited);
    }

    /** Starts a blacklist's. {@code onScheduledLoad} is told the source and its number of rules. */
    public Feeds start(String filter, Sources sources, ObjLongConsumer<String> onScheduledLoad) {
        Feeds feeds = new Feeds(filter, sources, configuredFor(filter), this, onScheduledLoad);
        byFilter.put(filter, feeds);
        feeds.start();
        return feeds;
    }

    public void warnOfAnyFor(String seenSet) {
        configuredFor(seenSet)
                .forEach(spec -> LOG.error(
                        "The feed {} is not loaded: that filter is no blacklist. Delete it and restart.", spec));
    }

    public void stop(String filter) {
        Optional.ofNullable(byFilter.remove(filter)).ifPresent(Feeds::stop);
    }

    @Override
    public void close() {
        threads.shutdown();
        byFilter.keySet().forEach(this::stop);
        if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, WAIT_FOR_STOP)) {
            LOG.warn("A feed was still being stored at shutdown");
        }
    }

    Subscription create(FeedSpec spec, Sources sources, LongConsumer onScheduledLoad) {
        Origin origin =
                spec.isFile() ? new FileOrigin(Path.of(spec.address())) : new WebOrigin(spec, clients, limits, clock);
        return new Subscription(spec, origin, sources, limits, clock, onScheduledLoad);
    }

    /** In a cluster, one member fetches and the rest stand by. */
    void awaitTurn(Subscription subscription) {
        if (subscription.isStopped()) {
            return;
        }
        subscription.noteStoredRefresh();
        if (isDue(subscription)) {
            schedule(() -> refresh(subscription), subscription.firstDelay());
        } else {
            schedule(() -> awaitTurn(subscription), TURN_POLL);
        }
    }

    private void refresh(Subscription subscription) {
        if (subscription.isStopped() || !isDue(subscription)) {
            awaitTurn(subscription);
        } else {
            schedule(() -> refresh(subscription), subscription.refresh());
        }
    }

    private boolean isDue(Subscription subscription) {
        return !subscription.isPaused() && isOursToFetch.test(subscription.spec());
    }

    private List<FeedSpec> configuredFor(String filter) {
        return configured.stream().filter(spec -> spec.filter().equals(filter)).toList();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refresh reports its own failures.
    private void schedule(Runnable step, Duration delay) {
        threads.schedule(step, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
}
