package dev.urlsieve.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one source of one blacklist current. Refreshes take turns. */
public final class Subscription {
    private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);

    /** Failures that the same file would meet again. */
    private static final Set<Refusal.Kind> OF_THE_FILE =
            Set.of(Refusal.Kind.INVALID, Refusal.Kind.CONFLICT, Refusal.Kind.TOO_LARGE, Refusal.Kind.NO_SPACE);

    private record Refused(Version version, Refusal refusal, Instant at) {}

    private final FeedSpec spec;
    private final Origin origin;
    private final Sources sources;
    private final FeedLimits limits;
    private final InstantSource clock;
    private final LongConsumer onScheduledLoad;
    private final AtomicLong failures = new AtomicLong();
    private Duration nextRetry = FIRST_RETRY;
    private @Nullable Refused refused;
    private volatile Instant currentAt;
    private volatile boolean stopped;

    /** @param onScheduledLoad is told the number of rules whenever a refresh that no caller asked for replaces them */
    Subscription(
            FeedSpec spec,
            Origin origin,
            Sources sources,
            FeedLimits limits,
            InstantSource clock,
            LongConsumer onScheduledLoad) {
        this.onScheduledLoad = onScheduledLoad;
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

    /** Whether its blacklist is waiting for its first load. */
    public boolean isAwaited() {
        return sources.awaited().contains(spec.source());
    }

    /** Whether its last refresh would have dropped too many rules. */
    public boolean isHeld() {
        return stored().filter(SourceInfo::isHeld).isPresent();
    }

    public boolean isPaused() {
        return stored().filter(SourceInfo::isPaused).isPresent();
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
    synchronized Duration refresh() {
        Refusal failure = attempt(false, onScheduledLoad);
        if (failure == null) {
            return spec.interval();
        }
        Duration wait = Comparators.min(nextRetry, spec.interval());
        nextRetry = wait.multipliedBy(2);
        // To see that a local file is unchanged costs nothing, where a publisher would have to send it again.
        if (!spec.isFile() && OF_THE_FILE.contains(failure.kind())) {
            wait = spec.interval();
        }
        wait = Comparators.max(wait, origin.retryAfter());
        if (!stopped) {
            LOG.warn(
                    "The feed {} keeps its rules, and is tried again in {} s: {}",
                    spec,
                    wait.toSeconds(),
                    failure.detail());
        }
        return wait;
    }

    /** At a caller's request, outside the schedule. */
    public synchronized void refreshNow(boolean acceptsShrink, LongConsumer onLoad) {
        stored().ifPresent(SourceInfo::checkNotPaused);
        refused = null;
        Refusal failure = attempt(acceptsShrink, onLoad);
        if (failure != null) {
            throw forCaller(failure);
        }
    }

    /** Fetches the feed, and stores its settings with its rules. A failure stores nothing. Returns the number of rules. */
    synchronized long subscribe(boolean acceptsShrink) {
        try (Origin.Fetched fetched = requireNonNull(origin.fetch(Version.UNKNOWN))) {
            return replace(fetched, spec.loading(Loading.Cause.SUBSCRIBE, fetched.version(), acceptsShrink));
        } catch (IOException | RuntimeException e) {
            throw forCaller(withoutAddress(e));
        }
    }

    private static Refusal forCaller(Refusal failure) {
        if (failure.kind() == Refusal.Kind.FORBIDDEN) {
            return Refusal.invalid(failure.detail());
        }
        boolean isOurs = failure.kind() == Refusal.Kind.CONFLICT || failure.kind() == Refusal.Kind.NO_SPACE;
        return isOurs ? failure : new Refusal(Refusal.Kind.UPSTREAM, failure.detail());
    }

    /** Any message but our own could hold it. */
    private static Refusal withoutAddress(Throwable failure) {
        return failure instanceof Refusal refusal
                ? refusal
                : Refusal.unavailable(
                        "The feed could not be read (" + failure.getClass().getSimpleName() + ").");
    }

    /** Makes a refresh under way give up. An interrupt would too, but it closes any file that the store is writing. */
    void stop() {
        stopped = true;
        origin.abort();
    }

    boolean isStopped() {
        return stopped;
    }

    /** Returns why it failed, which is stored with the source too, or null. */
    private @Nullable Refusal attempt(boolean acceptsShrink, LongConsumer onLoad) {
        try {
            load(acceptsShrink, onLoad);
            currentAt = clock.instant();
            nextRetry = FIRST_RETRY;
            return null;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            Refusal failure = withoutAddress(e);
            if (!stopped && !isPaused()) {
                noteFailure(failure.detail());
            }
            return failure;
        }
    }

    private void load(boolean acceptsShrink, LongConsumer onLoad) throws IOException {
        Origin.Fetched fetched = origin.fetch(heldVersion().orElse(Version.UNKNOWN));
        if (fetched == null) {
            sources.noteCurrent(spec.source());
            return;
        }
        try (fetched) {
            if (refused != null
                    && refused.version.equals(fetched.version())
                    && clock.instant().isBefore(refused.at.plus(spec.interval()))) {
                throw refused.refusal;
            }
            onLoad.accept(replace(fetched, spec.loading(Loading.Cause.REFRESH, fetched.version(), acceptsShrink)));
        }
    }

    private long replace(Origin.Fetched fetched, Loading loading) {
        ListFile file = new ListFile(
                fetched.content(), UTF_8, spec.column(), spec.members(), limits.file(), limits.maxLineBytes());
        FeedReader reader = new FeedReader(file, spec.rules()).fromPublisher();
        try {
            long rules = sources.replace(spec.source(), untilStopped(reader), loading);
            LOG.info(
                    "The feed {} now has {} rules, and {} skipped lines",
                    spec,
                    rules,
                    reader.report().skipped());
            reader.warnings().forEach(warning -> LOG.warn("In the feed {}, {}", spec, warning));
            return rules;
        } catch (Refusal refusal) {
            boolean isRemembered = spec.isFile() && OF_THE_FILE.contains(refusal.kind()) && !isPaused();
            refused = isRemembered ? new Refused(fetched.version(), refusal, clock.instant()) : null;
            throw spec.isFile() ? refusal : DownloadFailures.withoutQuotes(refusal);
        }
    }

    private Feed untilStopped(Feed feed) {
        return sink -> feed.readInto(new RuleSink() {
            @Override
            public void add(Target target, Tier tier) {
                if (stopped) {
                    throw new CancellationException();
                }
                sink.add(target, tier);
            }

            @Override
            public void cancel(Target target, Tier tier) {
                sink.cancel(target, tier);
            }

            @Override
            public void useNote(RuleNote note) {
                sink.useNote(note);
            }

            @Override
            public void noteSkipped(SkippedLines skipped) {
                sink.noteSkipped(skipped);
            }
        });
    }

    private void noteFailure(String reason) {
        failures.incrementAndGet();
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

    public Optional<SourceInfo> stored() {
        return sources.find(spec.source());
    }
}
