package dev.urlsieve.blacklist.source;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Refusal;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which edition each source stands for. A replacement is one small commit, after all its rules are stored. */
public final class SourceTable {
    private static final long NEVER = 0;

    /** A source of fewer rules may shrink freely. */
    private static final long SMALLEST_GUARDED = 100;

    private record Source(Edition edition, long lastRefresh, String lastError, String version) {
        static Source decode(String name, byte[] value) throws IOException {
            DataInputStream in = Records.open(value);
            Source source = new Source(
                    new Edition(in.readInt(), name), in.readLong(), Records.readText(in), Records.readText(in));
            // In format 1 it ends here.
            source.edition.skipped = in.available() > 0 ? SkippedLines.read(in) : SkippedLines.NONE;
            return source;
        }

        byte[] encode() {
            return Records.encode(0, out -> {
                out.writeInt(edition.number);
                out.writeLong(lastRefresh);
                Records.writeText(lastError, out);
                Records.writeText(version, out);
                edition.skipped.write(out);
            });
        }

        SourceInfo info() {
            return new SourceInfo(
                    edition.source,
                    edition.isAllowList() ? Action.ALLOW : Action.BLOCK,
                    edition.rules.get(),
                    edition.skipped,
                    lastRefresh == NEVER ? null : Instant.ofEpochMilli(lastRefresh),
                    lastError.isEmpty() ? null : lastError,
                    version);
        }
    }

    public final Edition manual = new Edition(StoreKeys.MANUAL_EDITION, SourceInfo.MANUAL);

    private final RuleStore store;
    private final FeedLoader loader;
    private final SortedMap<String, Source> sources = new ConcurrentSkipListMap<>();

    /** The required sources that have never been loaded. */
    private final NavigableSet<String> awaited = new ConcurrentSkipListSet<>();

    private final ReadWriteLock runningChecks = new ReentrantReadWriteLock();
    private volatile RuleSetSnapshot snapshot;
    private Consumer<List<SourceInfo>> watcher = list -> {};

    public SourceTable(RuleStore store, FeedLoader loader) throws IOException {
        this.store = store;
        this.loader = loader;
        store.scan(StoreKeys.start(StoreKeys.SOURCE), StoreKeys.end(StoreKeys.SOURCE), (key, value) -> {
            sources.put(StoreKeys.sourceName(key), Source.decode(StoreKeys.sourceName(key), value));
            return true;
        });
        snapshot = newSnapshot();
        Map<Integer, Edition> inUse = new HashMap<>();
        snapshot.editions().forEach(edition -> inUse.put(edition.number, edition));
        loader.open(inUse);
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

    public long rules() {
        return snapshot.rules();
    }

    public synchronized void watch(Consumer<List<SourceInfo>> newWatcher) {
        watcher = newWatcher;
        watcher.accept(list());
    }

    public synchronized void require(String name) {
        Source source = sources.get(name);
        if (source == null || source.lastRefresh == NEVER) {
            awaited.add(name);
        }
    }

    public List<String> awaited() {
        return List.copyOf(awaited);
    }

    /** Null once every required source has been loaded. */
    @Nullable
    public String whyIncomplete() {
        if (awaited.isEmpty()) {
            return null;
        }
        return awaited.stream()
                .map(name -> {
                    Source source = sources.get(name);
                    String error = source == null ? "" : source.lastError;
                    return "The feed '%s' has not loaded yet. %s"
                            .formatted(name, error)
                            .strip();
                })
                .collect(Collectors.joining(" ", "", " Until it has, this blacklist calls no URL clean."));
    }

    public List<SourceInfo> list() {
        SourceInfo manualInfo = new Source(manual, NEVER, "", "").info();
        return Stream.concat(Stream.of(manualInfo), sources.values().stream().map(Source::info))
                .toList();
    }

    public long replace(String name, Feed feed, String version, double maxShrink, long now) {
        return loader.load(name, feed, edition -> {
            Source source = new Source(edition, now, "", version);
            try {
                Source old = sources.get(name);
                if (old != null && maxShrink < SourceInfo.ANY_SHRINK) {
                    holdIfCollapsed(old.edition, edition, maxShrink);
                }
                put(name, source);
                awaited.remove(name);
            } catch (Refusal refusal) {
                loader.discard(edition);
                throw refusal;
            }
            return edition.rules.get();
        });
    }

    /** A block list is measured by its blocks, since exceptions make up for none. */
    private static void holdIfCollapsed(Edition old, Edition next, double maxShrink) {
        long before = old.blocks > 0 ? old.blocks : old.rules.get();
        long after = old.blocks > 0 ? next.blocks : next.rules.get();
        if (after == 0 || (before >= SMALLEST_GUARDED && before - after > maxShrink * before)) {
            String change = after == 0
                    ? "turn into an allow list"
                    : "shrink from %d rules to %d, which is more than max-shrink allows".formatted(before, after);
            throw Refusal.conflict("%s: the feed would %s. To take it, POST to sources/%s/refresh?acceptShrink=true."
                    .formatted(SourceInfo.HELD, change, next.source));
        }
    }

    public synchronized void noteCurrent(String name, long now) {
        Source source = sources.get(name);
        if (source != null) {
            put(name, new Source(source.edition, now, "", source.version));
        }
    }

    public synchronized void noteFailure(String name, String error) {
        Source source = sources.containsKey(name) ? sources.get(name) : new Source(loader.empty(name), NEVER, "", "");
        put(name, new Source(source.edition, source.lastRefresh, error, source.version));
    }

    public synchronized void drop(String name) {
        if (!sources.containsKey(name)) {
            throw Refusal.notFound("There is no source named '" + name + "'. GET sources lists them.");
        }
        put(name, null);
    }

    private synchronized void put(String name, @Nullable Source source) {
        store.commit(List.of(new RuleStore.Write(StoreKeys.source(name), source == null ? null : source.encode())));
        Source old = source == null ? sources.remove(name) : sources.put(name, source);
        if (old == null || source == null || old.edition != source.edition) {
            snapshot = newSnapshot();
            watcher.accept(list());
            if (old != null) {
                awaitRunningChecks();
                loader.discard(old.edition);
            }
        }
    }

    private RuleSetSnapshot newSnapshot() {
        return new RuleSetSnapshot(
                manual, sources.values().stream().map(Source::edition).toList());
    }
}
