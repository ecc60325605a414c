package dev.urlsieve.cluster.replica;

import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.catalog.FilterPart;
import dev.urlsieve.cluster.log.LogCursor;
import dev.urlsieve.cluster.log.LogHead;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.DiskWatch;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.rocksdb.BlacklistFolder;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this member's copy of a blacklist in step with the log. A copy that can't keep up is not served. */
final class BlacklistReplica implements FilterPart {
    private static final Logger LOG = LoggerFactory.getLogger(BlacklistReplica.class);
    private static final String LOADING = "This member is loading its rules. Retry, or ask another.";
    private static final long SLACK_BYTES = 4 << 20;
    private static final long RETRY_NANOS = Duration.ofSeconds(10).toNanos();

    /** Rounds between looks at the log, for a change whose sender died before it had told everyone. */
    private static final int CATCH_UP_ROUNDS = 5;

    private final CatalogEntry entry;
    private final Logs logs;
    private final Retries retries;
    private final IOSupplier<RulesCopy> newCopy;
    private final Runnable onServedChange;
    private final DiskWatch disk;
    private long rounds;

    /** Set a little before it is served: from then on, changes wait for it. */
    private volatile @Nullable RulesCopy copy;

    private volatile @Nullable BlacklistFolder served;
    private volatile String whyNotServed = LOADING;
    private final LooseParts looseParts = new LooseParts();
    private long nextLoad = System.nanoTime();
    private boolean closed;

    BlacklistReplica(
            CatalogEntry entry,
            Logs logs,
            Retries retries,
            IOSupplier<RulesCopy> newCopy,
            Runnable onServedChange,
            DiskWatch disk) {
        this.disk = disk;
        this.entry = entry;
        this.logs = logs;
        this.retries = retries;
        this.newCopy = newCopy;
        this.onServedChange = onServedChange;
    }

    @Override
    public @Nullable UrlFilter served() {
        BlacklistFolder folder = served;
        return folder == null ? null : folder.filter();
    }

    HitLog.Report hits() {
        BlacklistFolder folder = served;
        return folder == null ? HitLog.Report.NONE : folder.filter().ownHits();
    }

    @Override
    public Records.Content backup() {
        return Optional.ofNullable(served)
                .orElseThrow(() -> Refusal.unavailable(whyNotServed))
                .backup();
    }

    @Override
    public boolean isFailing() {
        BlacklistFolder folder = served;
        return folder != null && folder.isFailing();
    }

    @Override
    public String whyNotServed() {
        return whyNotServed;
    }

    @Override
    public void load() {
        loaded();
    }

    private synchronized RulesCopy loaded() {
        if (copy != null) {
            return copy;
        }
        if (closed) {
            throw new RetryableClusterException("a blacklist was closed");
        }
        RulesCopy fresh = null;
        try {
            fresh = newCopy.get();
            readToEnd(fresh);
            copy = fresh;
            // A change that didn't wait for this copy is in the log by now.
            readToEnd(fresh);
            fresh.folder.filter().caughtUp();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            copy = fresh;
            throw unload(e);
        }
        disk.clear(this);
        disk.noteLargeEnough();
        served = fresh.folder;
        onServedChange.run();
        return fresh;
    }

    @Override
    public void follow() {
        if (++rounds % CATCH_UP_ROUNDS == 0) {
            catchUp();
        }
        // Not soon after a failure, as a member that is short of memory would do nothing else.
        if (copy == null) {
            synchronized (this) {
                if (System.nanoTime() - nextLoad >= 0) {
                    load();
                }
            }
        }
    }

    /** When it returns, this member gives no answer that lacks a change now in the log. */
    void catchUp() {
        if (copy == null) {
            return;
        }
        synchronized (this) {
            try {
                if (copy != null) {
                    follow(copy);
                }
            } catch (Refusal unloaded) {
                // It gives no answers at all.
            }
        }
    }

    synchronized long[] append(CommandRecord record) {
        retries.membership().awaitSettled();
        RulesCopy rules = claimed();
        if (record.id() == null) {
            long position = rules.cursor.position();
            rules.append(record);
            looseParts.add(position);
            return new long[] {position};
        }
        looseParts.removeAll(record.parts());
        try {
            return rules.tryAndAppend(record.id(), record);
        } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
            throw unload(e);
        } catch (Refusal refusal) {
            // Only an import that stopped half way has figures.
            if (refusal.figures().isEmpty()) {
                throw refusal;
            }
            throw unload(refusal.after("The cluster has undone that.", Map.of()));
        }
    }

    @Override
    public void compactIfDue() {
        BlacklistFolder folder = served;
        if (folder == null) {
            return;
        }
        folder.tick();
        folder.compactIfDue();
        LogHead head = retries.membership().roster().oldest().isLocal() ? snapshotIfDue() : null;
        if (head != null) {
            // A member that still needs the records would have to load everything again.
            retries.onAll(new SharedCommandLog.CatchUp(entry.id()));
            logs.tidy(entry.id(), head);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        disk.clear(this);
        unload(LOADING);
    }

    private synchronized @Nullable LogHead snapshotIfDue() {
        if (copy == null
                || copy.cursor.journalBytes() < copy.cursor.snapshotBytes() + SLACK_BYTES
                || looseParts.areStillComing()) {
            return null;
        }
        RulesCopy rules = claimed();
        LogCursor.Compaction compaction = rules.cursor.beginSnapshot();
        logs.tidy(entry.id(), compaction.oldHead());
        int chunks = Chunks.cutAll(
                rules.folder.snapshot(), (chunk, index) -> rules.cursor.writeChunk(compaction, index, chunk));
        return rules.cursor.finishSnapshot(compaction, chunks);
    }

    private RulesCopy claimed() {
        RulesCopy rules = loaded();
        long claim = rules.cursor.claim();
        if (claim == LogHead.UNCLAIMED || logs.head(entry.id()).claim() != claim) {
            follow(rules);
            rules.cursor.takeOver(() -> follow(rules));
        }
        return rules;
    }

    private void follow(RulesCopy rules) {
        try {
            readToEnd(rules);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            // The cluster's failures come before a command has changed anything.
            throw e instanceof RetryableClusterException failure ? failure : unload(e);
        }
    }

    private static void readToEnd(RulesCopy rules) throws IOException {
        if (!rules.readOn()) {
            throw new EOFException("this copy has fallen behind the log");
        }
    }

    private RuntimeException unload(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            return unload(new Refusal(Refusal.Kind.NO_SPACE, "The heap ran out. Raise -Xmx."));
        }
        if (cause instanceof Refusal refusal) {
            LOG.error("This member can't hold the blacklist '{}': {}", entry.name(), refusal.detail());
            if (refusal.isOfDisk()) {
                disk.note(this);
            }
            nextLoad = System.nanoTime() + RETRY_NANOS;
            unload(refusal.detail());
            if (refusal.isOfDisk() && refusal.kind() == Refusal.Kind.NO_SPACE) {
                disk.noteTooSmall();
            }
            return refusal;
        }
        LOG.warn("The blacklist '{}' will be loaded again: {}", entry.name(), cause.toString());
        unload(LOADING);
        return new RetryableClusterException(cause.toString());
    }

    private void unload(String why) {
        RulesCopy old = copy;
        whyNotServed = why;
        served = null;
        onServedChange.run();
        copy = null;
        if (old != null) {
            old.close();
        }
    }
}
