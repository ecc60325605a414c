package dev.urlsieve.dedup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Daemons;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UndoLog;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes changes in memory one at a time, and stores all that have collected while the journal was busy in one write.
 *
 * <p>A change builds on the unstored ones before it. So its result comes only once they are all stored, even if it
 * changed nothing itself, and a failed write undoes and fails every unstored change, newest first.
 */
public final class GroupCommit<R> {
    /** A group ends with the record that passes this, which keeps it well under a segment of Ignite's WAL. */
    private static final int FULL_BYTES = 4 << 20;

    private static final int SPINS = 500;
    private static final CompletableFuture<Boolean> STORED = completedFuture(true);

    /** A filter holds one of these only while it has records to write. */
    private static final Executor WRITERS = Executors.newCachedThreadPool(Daemons.named("commit"));

    /** With no record, there is nothing to store. */
    public record Change<T, R>(T result, @Nullable R record) {}

    /** The state at a position of the journal. Writing it ends in a refusal if it turns out not to hold. */
    public record Snapshot<P>(P position, Records.Content content) {}

    private record Unstored<R>(R record, UndoLog undo, CompletableFuture<Boolean> stored) {}

    private final Journal<R> journal;
    private final ToIntFunction<R> bytes;
    private final ReentrantLock changing = new ReentrantLock();
    private final Queue<Unstored<R>> unstored = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hasWriter = new AtomicBoolean();
    private CompletableFuture<Boolean> latest = STORED;

    /** Nothing is written from when a write fails until it has been undone. */
    private volatile @Nullable Throwable failure;

    public GroupCommit(Journal<R> journal, ToIntFunction<R> bytes) {
        this.journal = journal;
        this.bytes = bytes;
    }

    /** Does no I/O. If {@code make} throws, what it has done is undone. */
    public <T> CompletableFuture<T> change(Function<UndoLog, Change<T, R>> make) {
        changing.lock();
        return changeAndUnlock(make);
    }

    /** Null, with nothing done, if it would have to wait for its turn. */
    public <T> @Nullable CompletableFuture<T> tryChange(Function<UndoLog, Change<T, R>> make) {
        return !isChanging() && changing.tryLock() ? changeAndUnlock(make) : null;
    }

    private <T> CompletableFuture<T> changeAndUnlock(Function<UndoLog, Change<T, R>> make) {
        CompletableFuture<T> result;
        UndoLog undo = new UndoLog();
        try {
            undoFailed();
            journal.checkWritable();
            Change<T, R> change = make.apply(undo);
            if (change.record != null) {
                Unstored<R> next = new Unstored<>(change.record, undo, new CompletableFuture<>());
                unstored.add(next);
                latest = next.stored;
            }
            result = latest.thenApply(stored -> change.result);
        } catch (RuntimeException | Error e) {
            undo.run();
            throw e;
        } finally {
            changing.unlock();
        }
        if (!unstored.isEmpty() && !hasWriter.getAndSet(true)) {
            try {
                WRITERS.execute(this::writeAll);
            } catch (OutOfMemoryError noThread) {
                writeAll();
            }
        }
        return result;
    }

    /** It sits out a change of a few URLs, which is over sooner than another thread could be woken. */
    public boolean isChanging() {
        for (int spins = 0; spins < SPINS && changing.isLocked(); spins++) {
            Thread.onSpinWait();
        }
        return changing.isLocked();
    }

    public <T> T betweenChanges(Supplier<T> work) {
        changing.lock();
        try {
            undoFailed();
            return work.get();
        } finally {
            changing.unlock();
        }
    }

    /** Runs with every change stored or undone, and the journal idle. */
    public <T> T whenStored(Supplier<T> work) {
        return betweenChanges(() -> {
            while (!unstored.isEmpty()) {
                writeGroup();
            }
            return work.get();
        });
    }

    public void runWhenStored(Runnable work) {
        whenStored(() -> {
            work.run();
            return true;
        });
    }

    /** To be written while changes go on. Says whether those will be replayed on top of it, as they won't on a backup. */
    public <P> Snapshot<P> snapshot(DedupState state, boolean laterChangesWillBeReplayed, Supplier<P> position) {
        return whenStored(() -> {
            long undoneBefore = state.undoneAdds;
            Records.Content frozen = state.freeze(laterChangesWillBeReplayed);
            return new Snapshot<>(position.get(), out -> {
                frozen.write(out);
                // The bits just written may hold parts of any change made so far.
                if (whenStored(() -> state.undoneAdds) != undoneBefore) {
                    throw Refusal.unavailable("A write failed while the filter was being copied.");
                }
            });
        });
    }

    private void writeAll() {
        do {
            try {
                writeGroup();
            } finally {
                hasWriter.set(false);
            }
        } while (!unstored.isEmpty() && !hasWriter.getAndSet(true));
    }

    private void writeGroup() {
        // Outside the writer's lock, since completing a change sends its reply.
        storeOldest().forEach(change -> change.stored.complete(true));
        if (failure != null) {
            betweenChanges(() -> true);
        }
    }

    private synchronized List<Unstored<R>> storeOldest() {
        if (failure != null || unstored.isEmpty()) {
            return List.of();
        }
        try {
            List<Unstored<R>> group = new ArrayList<>();
            long size = 0;
            for (Iterator<Unstored<R>> next = unstored.iterator(); next.hasNext() && size < FULL_BYTES; ) {
                group.add(next.next());
                size += bytes.applyAsInt(group.get(group.size() - 1).record);
            }
            journal.write(Lists.transform(group, Unstored::record));
            group.forEach(change -> unstored.remove());
            return group;
        } catch (RuntimeException | Error e) {
            failure = e;
            return List.of();
        }
    }

    private void undoFailed() {
        Throwable cause = failure;
        if (cause != null) {
            List<Unstored<R>> lost = List.copyOf(unstored);
            Lists.reverse(lost).forEach(change -> change.undo.run());
            unstored.clear();
            latest = STORED;
            failure = null;
            lost.forEach(change -> change.stored.completeExceptionally(cause));
        }
    }
}
