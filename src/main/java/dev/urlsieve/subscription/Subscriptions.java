package dev.urlsieve.subscription;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refreshes each configured feed in the background, for as long as its blacklist exists. */
public final class Subscriptions implements FilterRegistry.Listener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);

    /** So that one stalled server doesn't hold up every other feed. */
    private static final int THREADS = 2;

    private static final Duration WAIT_FOR_STOP = Duration.ofSeconds(20);
    private static final Duration TURN_POLL = Duration.ofSeconds(1);

    private final ScheduledThreadPoolExecutor threads = new ScheduledThreadPoolExecutor(
            THREADS,
            new ThreadFactoryBuilder().setNameFormat("feed-%d").setDaemon(true).build());
    private final List<Subscription> running = new CopyOnWriteArrayList<>();
    private final List<FeedSpec> feeds;
    private final FeedLimits limits;

    private final InstantSource clock;
    private final Predicate<FeedSpec> isOursToFetch;
    private final Consumer<Subscription> onStart;
    private final Supplier<CloseableHttpClient> client;

    public Subscriptions(
            List<FeedSpec> feeds,
            FeedLimits limits,
            InstantSource clock,
            Predicate<FeedSpec> isOursToFetch,
            Consumer<Subscription> onStart) {
        this.feeds = feeds;
        this.limits = limits;

        this.clock = clock;
        this.isOursToFetch = isOursToFetch;
        this.onStart = onStart;
        // Loading the trusted certificates would slow every start.
        client = Suppliers.memoize(() -> WebOrigin.newClient(limits, new Proxies(System.getenv())));
        threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public boolean isAnyAwaited() {
        return running.stream().anyMatch(Subscription::isAwaited);
    }

    public Subscription get(String filter, String source) {
        return running.stream()
                .filter(it ->
                        it.spec().filter().equals(filter) && it.spec().source().equals(source))
                .findAny()
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.NOT_FOUND,
                        "No feed is configured as the source '" + Refusal.excerpt(source)
                                + "', so there is nothing to fetch."));
    }

    @Override
    public synchronized void added(NamedFilter named) {
        feeds.stream().filter(spec -> spec.filter().equals(named.name())).forEach(spec -> start(spec, named));
    }

    @Override
    public synchronized void removed(NamedFilter named) {
        running.stream().filter(it -> it.spec().filter().equals(named.name())).forEach(Subscription::stop);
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

    private void start(FeedSpec spec, NamedFilter named) {
        if (!(named.filter() instanceof RuleSet blacklist)) {
            LOG.error("The feed {} is not loaded: that filter is no blacklist. Delete it and restart.", spec);
            return;
        }
        Origin origin =
                spec.isFile() ? new FileOrigin(Path.of(spec.address())) : new WebOrigin(spec, client, limits, clock);
        Subscription subscription = new Subscription(spec, origin, blacklist.sources(), limits, clock);
        running.add(subscription);
        onStart.accept(subscription);
        awaitTurn(subscription);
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
