package dev.urlsieve.blacklist.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which edition each source stands for. A replacement is one small commit, after all its rules are stored. */
public final class SourceTable {
    private static final int MAX_SUBSCRIPTIONS = 1_000;

    public final Edition manual = new Edition(StoreKeys.MANUAL_EDITION, SourceInfo.MANUAL);

    private final RuleStore store;
    private final FeedLoader loader;
    private final SortedMap<String, Source> sources;

    /** By source, the settings of the subscriptions that were made through the API. */
    private final SortedMap<String, String> subscriptions;

    /** The required sources that have never been loaded. */
    private final NavigableSet<String> awaited = new ConcurrentSkipListSet<>();

    private final ReadWriteLock runningChecks = new ReentrantReadWriteLock();
    private final List<Runnable> watchers = new ArrayList<>();
    private volatile RuleSetSnapshot snapshot;

    public SourceTable(RuleStore store, FeedLoader loader) throws IOException {
        this.store = store;
        this.loader = loader;
        sources = store.readNamed(StoreKeys.SOURCE, Source::decode);
        subscriptions = store.readNamed(StoreKeys.SUBSCRIPTION, (name, value) -> new String(value, UTF_8));
        snapshot = newSnapshot();
        loader.open(snapshot.editions(), previousEditions(sources).toList());
    }

    /** About how many rules the index will have to hold. */
    public static long likelyRules(RuleStore store) throws IOException {
        return store.estimatedKeys()
                - previousEditions(store.readNamed(StoreKeys.SOURCE, Source::decode))
                        .mapToLong(edition -> edition.rules.get())
                        .sum();
    }

    /** No edition of the snapshot is discarded while the check runs. */
    public <T> T check(Function<RuleSetSnapshot, T> check) {
        runningChecks.readLock().lock();
        try {
            return check.apply(snapshot);
        } finally {
            runningChecks.readLock().unlock();
        }
    }

    /** Null if it would have to wait behind a change, which may be waiting for a long check. */
    public <T> @Nullable T tryCheck(Function<RuleSetSnapshot, T> check) {
        if (!Uninterruptibles.tryLockUninterruptibly(runningChecks.readLock(), Duration.ZERO)) {
            return null;
        }
        try {
            return check.apply(snapshot);
        } finally {
            runningChecks.readLock().unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Nothing runs under the lock.
    public void awaitRunningChecks() {
        runningChecks.writeLock().lock();
        runningChecks.writeLock().unlock();
    }

    /** For reads too slow to be waited for. One that overlaps a replacement runs again. */
    public <T> T readSteadily(Function<RuleSetSnapshot, T> read) {
        while (true) {
            RuleSetSnapshot seen = snapshot;
            T result = read.apply(seen);
            if (seen == snapshot) {
                return result;
            }
        }
    }

    public RuleSetSnapshot snapshot() {
        return snapshot;
    }

    /** With those that are kept for a rollback. */
    List<Edition> storedEditions() {
        return Stream.concat(Stream.of(manual), sources.values().stream().flatMap(Source::editions))
                .toList();
    }

    public long rules() {
        return snapshot.rules();
    }

    public synchronized void watch(Runnable watcher) {
        watchers.add(watcher);
        watcher.run();
    }

    public synchronized void stopWatchers() {
        watchers.clear();
    }

    public synchronized void require(String name) {
        Source source = sources.get(name);
        if (source == null || !source.isLoaded()) {
            awaited.add(name);
        }
    }

    public List<String> awaited() {
        return List.copyOf(awaited);
    }

    /** Null once every required source has been loaded. */
    public @Nullable String whyIncomplete() {
        if (awaited.isEmpty()) {
            return null;
        }
        return awaited.stream()
                .map(name -> {
                    Source source = sources.get(name);
                    String error = source == null ? "" : source.lastError();
                    return "The feed '%s' has not loaded yet. %s"
                            .formatted(name, error)
                            .strip();
                })
                .collect(Collectors.joining(" ", "", " Until it has, this blacklist calls no URL clean."));
    }

    public List<SourceInfo> list() {
        return Stream.concat(Stream.of(Source.neverLoaded(manual)), sources.values().stream())
                .map(Source::info)
                .toList();
    }

    public Optional<SourceInfo> find(String name) {
        return Optional.ofNullable(name.equals(SourceInfo.MANUAL) ? Source.neverLoaded(manual) : sources.get(name))
                .map(Source::info);
    }

    public Map<String, String> subscriptions() {
        return Collections.unmodifiableMap(subscriptions);
    }

    /** A source keeps its category unless it is given one, or its policies would stop blocking unnoticed. */
    public @Nullable String categoryOf(String name, @Nullable String given) {
        Source source = sources.get(name);
        return given != null || source == null ? given : source.edition().category;
    }

    public long replace(String name, Feed feed, Loading loading, long now) {
        return loader.load(name, feed, categoryOf(name, loading.category()), loading.mode(), edition -> {
            try {
                publish(edition, loading, now);
            } catch (Refusal refusal) {
                loader.discard(edition);
                throw refusal;
            }
            return edition.rules.get();
        });
    }

    /** The edition that it replaces is gone for good, so a rollback that is sent twice can't bring that back. */
    public synchronized void rollBack(String name, boolean pauses) {
        Source current = existing(name);
        Source previous = current.previous();
        if (previous == null) {
            throw Refusal.conflict(
                    "The source '" + name + "' has no earlier edition. Only one is kept, until it is used.");
        }
        loader.restore(previous.edition(), () -> put(name, previous.paused(pauses || current.isPaused())));
    }

    public synchronized void setPaused(String name, boolean paused) {
        put(name, orEmpty(name).paused(paused));
    }

    /** The rules stay. */
    public synchronized void unsubscribe(String name) {
        if (!subscriptions.containsKey(name)) {
            throw Refusal.notFound("The source '" + name + "' has no subscription. GET subscriptions lists them.");
        }
        put(name, orEmpty(name).paused(false), "");
        awaited.remove(name);
    }

    public synchronized void noteCurrent(String name, long now) {
        Source source = sources.get(name);
        if (source != null) {
            put(name, source.refreshed(now, ""));
        }
    }

    public synchronized void noteFailure(String name, String error) {
        Source source = orEmpty(name);
        put(name, source.refreshed(source.lastRefresh(), error));
    }

    public synchronized void drop(String name) {
        existing(name);
        put(name, null);
    }

    private synchronized void publish(Edition edition, Loading loading, long now) {
        String name = edition.source;
        Source old = orEmpty(name);
        if (loading.cause() == Loading.Cause.REFRESH) {
            old.info().checkNotPaused();
            if (!loading.subscription().isEmpty() && !loading.subscription().equals(subscriptions.get(name))) {
                throw Refusal.conflict("The subscription was changed while its feed was being fetched.");
            }
        }
        boolean subscribes = loading.cause() == Loading.Cause.SUBSCRIBE;
        if (subscribes && subscriptions.size() >= MAX_SUBSCRIPTIONS && !subscriptions.containsKey(name)) {
            throw new Refusal(Refusal.Kind.NO_SPACE, "A blacklist can have " + MAX_SUBSCRIPTIONS + " subscriptions.");
        }
        put(name, old.replacedBy(edition, loading, now), subscribes ? loading.subscription() : null);
        awaited.remove(name);
    }

    private Source existing(String name) {
        return Optional.ofNullable(sources.get(name)).orElseThrow(() -> SourceInfo.missing(name));
    }

    private Source orEmpty(String name) {
        return requireNonNullElseGet(sources.get(name), () -> Source.neverLoaded(loader.empty(name)));
    }

    private void put(String name, @Nullable Source source) {
        put(name, source, null);
    }

    /** @param subscription null to leave it as it is, and empty to end it */
    private void put(String name, @Nullable Source source, @Nullable String subscription) {
        List<RuleStore.Write> writes = new ArrayList<>();
        writes.add(new RuleStore.Write(
                StoreKeys.named(StoreKeys.SOURCE, name), source == null ? null : Records.encode(0, source::write)));
        if (subscription != null) {
            writes.add(new RuleStore.Write(
                    StoreKeys.named(StoreKeys.SUBSCRIPTION, name),
                    subscription.isEmpty() ? null : subscription.getBytes(UTF_8)));
        }
        store.commit(writes);
        if (subscription != null) {
            subscriptions.compute(name, (same, before) -> Strings.emptyToNull(subscription));
        }
        Source old = sources.get(name);
        if (old != null && source != null) {
            source.edition().hits = old.edition().hits;
        }
        sources.compute(name, (same, before) -> source);
        if (old == null || source == null || old.edition() != source.edition() || subscription != null) {
            snapshot = newSnapshot();
            watchers.forEach(Runnable::run);
        }
        if (old != null && (source == null || old.edition() != source.edition())) {
            awaitRunningChecks();
            List<Edition> kept = source == null ? List.of() : source.editions().toList();
            loader.retire(old.edition());
            old.editions().filter(edition -> !kept.contains(edition)).forEach(loader::discard);
        }
    }

    private RuleSetSnapshot newSnapshot() {
        return new RuleSetSnapshot(
                manual, sources.values().stream().map(Source::edition).toList());
    }

    private static Stream<Edition> previousEditions(Map<String, Source> sources) {
        return sources.values().stream().flatMap(source -> source.editions().skip(1));
    }
}
