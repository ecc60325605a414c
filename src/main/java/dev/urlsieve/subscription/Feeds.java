package dev.urlsieve.subscription;

import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.ObjLongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** One blacklist's subscriptions: those that are configured, and those that it stores. */
public final class Feeds {
    private static final Logger LOG = LoggerFactory.getLogger(Feeds.class);

    private final String filter;
    private final Sources sources;
    private final List<FeedSpec> configured;
    private final Subscriptions scheduler;
    private final ObjLongConsumer<String> onScheduledLoad;
    private final Map<String, Subscription> running = new ConcurrentSkipListMap<>();

    Feeds(
            String filter,
            Sources sources,
            List<FeedSpec> configured,
            Subscriptions scheduler,
            ObjLongConsumer<String> onScheduledLoad) {
        this.filter = filter;
        this.sources = sources;
        this.configured = configured;
        this.scheduler = scheduler;
        this.onScheduledLoad = onScheduledLoad;
    }

    /** By the names of their sources. */
    public List<Subscription> list() {
        return List.copyOf(running.values());
    }

    public Optional<Subscription> find(String source) {
        return Optional.ofNullable(running.get(source));
    }

    public Subscription get(String source) {
        return find(source)
                .orElseThrow(() -> Refusal.notFound("The source '" + Refusal.excerpt(source)
                        + "' has no subscription. GET subscriptions lists them."));
    }

    public FeedSpec check(String source, FeedSettings settings) {
        FeedSpec spec = FeedSpec.ofCaller(filter, source, settings);
        checkNotConfigured(source);
        return spec;
    }

    /** It is accepted only once its feed has loaded. Returns the number of rules. */
    public long subscribe(FeedSpec checked, boolean acceptsShrink) {
        return scheduler.create(checked, sources, rules -> {}).subscribe(acceptsShrink);
    }

    public void unsubscribe(String source) {
        // One that the configuration has taken over since can still be cleared away.
        if (!sources.subscriptions().containsKey(source)) {
            checkNotConfigured(source);
        }
        sources.unsubscribe(source);
    }

    void start() {
        configured.forEach(this::start);
        sources.watch(this::followStored);
    }

    void stop() {
        sources.stopWatchers();
        running.values().forEach(Subscription::stop);
    }

    /** On a cluster, another member may have made the change. */
    private void followStored() {
        Map<String, String> stored = sources.subscriptions();
        for (Subscription old : list()) {
            FeedSpec spec = old.spec();
            if (!spec.isConfigured() && !spec.stored().equals(stored.get(spec.source()))) {
                old.stop();
                running.remove(spec.source());
            }
        }
        stored.forEach((source, settings) -> {
            try {
                if (!running.containsKey(source)) {
                    start(FeedSpec.ofCaller(filter, source, FeedSettings.fromStored(settings)));
                }
            } catch (Refusal | JacksonException e) {
                LOG.error("The stored subscription '{}' of '{}' is not valid. PUT it again.", source, filter);
            }
        });
    }

    private void start(FeedSpec spec) {
        if (spec.isRequired()) {
            sources.require(spec.source());
        }
        Subscription subscription =
                scheduler.create(spec, sources, rules -> onScheduledLoad.accept(spec.source(), rules));
        running.put(spec.source(), subscription);
        scheduler.awaitTurn(subscription);
    }

    private void checkNotConfigured(String source) {
        if (configured.stream().anyMatch(spec -> spec.source().equals(source))) {
            throw Refusal.conflict(
                    ("The feed '%s' is in the configuration. Change it there, or POST to sources/%1$s/pause"
                                    + " to stop its refreshes.")
                            .formatted(source));
        }
    }
}
