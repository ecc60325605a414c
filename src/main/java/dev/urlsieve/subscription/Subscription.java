package dev.urlsieve.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import dev.urlsieve.blacklist.SourceInfo;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.TextStreams;
import dev.urlsieve.feed.Uploads;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one source of one blacklist current. Only one refresh may run at a time. */
public final class Subscription {
    private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);

    private final FeedSpec spec;
    private final Origin origin;
    private final Sources sources;
    private final FeedLimits limits;
    private final InstantSource clock;

    private final AtomicLong failures = new AtomicLong();
    private Duration nextRetry = FIRST_RETRY;
    private volatile Instant currentAt;
    private volatile boolean stopped;

    Subscription(FeedSpec spec, Origin origin, Sources sources, FeedLimits limits, InstantSource clock) {
        this.spec = spec;
        this.origin = origin;
        this.sources = sources;
        this.limits = limits;
        this.clock = clock;
        currentAt = stored().map(SourceInfo::lastRefresh).orElseGet(clock::instant);
    }

    public FeedSpec spec() {
        return spec;
    }

    /** Since the rules were last known to be current or, if they never were, since the subscription began. */
    public Duration age() {
        return Comparators.max(Duration.ZERO, Duration.between(currentAt, clock.instant()));
    }

    public long failures() {
        return failures.get();
    }

    void noteStoredRefresh() {
        stored().map(SourceInfo::lastRefresh).ifPresent(at -> currentAt = at);
    }

    /** What is left of the interval, so that restarts cost the publisher nothing. */
    Duration firstDelay() {
        return heldVersion().isEmpty()
                ? Duration.ZERO
                : Comparators.max(Duration.ZERO, spec.interval().minus(age()));
    }

    /** Returns how long to wait before the next one. */
    Duration refresh() {
        try {
            load();
            currentAt = clock.instant();
            nextRetry = FIRST_RETRY;
            return spec.interval();
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            Duration wait = Comparators.min(nextRetry, spec.interval());
            nextRetry = wait.multipliedBy(2);
            if (!stopped) {
                report(failure, wait);
            }
            return wait;
        }
    }

    /** Makes a refresh under way give up. An interrupt would too, but it closes any file that the store is writing. */
    void stop() {
        stopped = true;
        origin.abort();
    }

    boolean isStopped() {
        return stopped;
    }

    private void load() throws IOException {
        Origin.Fetched fetched = origin.fetch(heldVersion().orElse(Version.UNKNOWN));
        if (fetched == null) {
            sources.noteCurrent(spec.source());
            return;
        }
        try (InputStream content = fetched.content()) {
            InputStream text = Uploads.limited(TextStreams.open(content, UTF_8), limits.maxBytes(), limits::tooLarge);
            FeedReader feed = new FeedReader(untilStopped(text), limits.maxLineBytes(), false, null);
            SourceInfo loaded =
                    sources.replace(spec.source(), feed, fetched.version().format(spec));
            LOG.info("The feed {} now has {} rules", spec, loaded.rules());
        } catch (Refusal refusal) {
            throw spec.isFile() ? refusal : DownloadFailures.withoutQuotes(refusal);
        }
    }

    private InputStream untilStopped(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void beforeRead(int count) {
                if (stopped) {
                    throw new CancellationException();
                }
            }
        };
    }

    private void report(Throwable failure, Duration wait) {
        failures.incrementAndGet();
        // Any other message could hold the address.
        String reason = failure instanceof Refusal refusal
                ? refusal.detail()
                : "The feed could not be read (" + failure.getClass().getSimpleName() + ").";
        LOG.warn("The feed {} keeps its rules, and is tried again in {} s: {}", spec, wait.toSeconds(), reason);
        try {
            sources.noteFailure(spec.source(), reason);
        } catch (RuntimeException e) {
            LOG.warn("The failure of the feed {} could not be stored", spec, e);
        }
    }

    /** Read anew each time, since the API can replace or drop the source. */
    private Optional<Version> heldVersion() {
        return stored().map(info -> Version.parse(info.version(), spec));
    }

    private Optional<SourceInfo> stored() {
        return sources.list().stream()
                .filter(info -> info.name().equals(spec.source()))
                .findAny();
    }
}
