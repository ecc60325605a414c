package dev.urlsieve.cluster.shard;

import com.google.common.primitives.Booleans;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.log.LogCursor;
import dev.urlsieve.cluster.log.LogHead;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.GroupCommit;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UndoLog;
import dev.urlsieve.queue.QueueChange;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One shard's bits, derived from its log. Its owner's {@link GroupCommit} guards all but {@link #state}. */
final class ShardCopy {
    final LogCursor cursor;

    private final ShardSpec spec;
    private final Resources resources;
    private final BlockingQueue<Fingerprint> forgotten = new LinkedBlockingQueue<>();
    private volatile @Nullable DedupState state;

    ShardCopy(LogCursor cursor, ShardSpec spec, Resources resources) {
        this.cursor = cursor;
        this.spec = spec;
        this.resources = resources;
    }

    GroupCommit.Change<boolean[], byte[]> change(ShardCalls.Change call, ShardCalls.Keys part, UndoLog undo) {
        checkClaimed();
        long now = resources.clock().millis();
        var change = call.isAdd()
                ? state().add(part.keys(), part::sampleText, part.queued(), call.request(), now, undo)
                : state().remove(part.keys(), call.request(), now, undo);
        if (!call.request().isBrief() || Booleans.contains(change.result(), true)) {
            return change;
        }
        // With no yes among them, a retry needs no stored answers.
        state().forget(call.request().key());
        return new GroupCommit.Change<>(change.result(), null);
    }

    GroupCommit.Change<QueueChange.Result, byte[]> change(QueueChange change, UndoLog undo) {
        checkClaimed();
        return state().change(change, resources.clock().millis(), undo);
    }

    private void checkClaimed() {
        if (!isClaimed()) {
            throw new RetryableClusterException("a shard has moved");
        }
    }

    /** The changes of several requests go into one record, after the keys forgotten since the last. */
    byte[] record(List<byte[]> changes) {
        List<Fingerprint> keys = new ArrayList<>();
        forgotten.drainTo(keys);
        int bytes = changes.stream()
                .mapToInt(change -> Integer.BYTES + change.length)
                .sum();
        return Records.encode(bytes + 2 * Long.SIZE, out -> {
            Records.writeAll(keys, Fingerprint::write, out);
            Records.writeAll(changes, Records::writeBytes, out);
        });
    }

    /** It is journalled, or the next owner would have to keep the answer to every recent request. */
    void forget(Fingerprint requestKey) {
        if (isClaimed() && state().forget(requestKey)) {
            forgotten.add(requestKey);
        }
    }

    DedupState state() {
        DedupState loaded = state;
        if (loaded == null) {
            throw new RetryableClusterException("a shard has moved");
        }
        return loaded;
    }

    boolean isClaimed() {
        return cursor.claim() != LogHead.UNCLAIMED;
    }

    void catchUp() {
        try {
            DedupState known = state;
            if (known == null || !cursor.readOn(record -> replay(record, known))) {
                close();
                load();
            }
        } catch (IOException e) {
            close();
            throw Refusal.unavailable(
                    "A shard of this filter is damaged (" + e.getMessage() + "). Delete it and restore a backup.");
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    void close() {
        cursor.giveUpClaim();
        DedupState known = state;
        state = null;
        if (known != null) {
            known.close();
        }
    }

    private void load() throws IOException {
        DedupState fresh = new DedupState(spec, resources);
        try {
            DataInputStream snapshot = cursor.openSnapshot();
            if (snapshot != null) {
                fresh.read(snapshot, resources.clock().millis());
            }
            if (!cursor.readOn(record -> replay(record, fresh))) {
                throw new RetryableClusterException("a snapshot was replaced while it was being read");
            }
            fresh.endReplay();
            state = fresh;
        } catch (IOException | RuntimeException | Error e) {
            fresh.close();
            throw e;
        }
    }

    private void replay(byte[] record, DedupState target) throws IOException {
        DataInput in = Records.open(record);
        Records.readAll(in, Fingerprint::read).forEach(target::forget);
        for (int left = in.readInt(); left > 0; left--) {
            byte[] change = new byte[Records.readCount(in, record.length)];
            in.readFully(change);
            target.replay(change, resources.clock().millis());
        }
    }
}
