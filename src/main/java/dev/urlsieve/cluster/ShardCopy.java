package dev.urlsieve.cluster;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shard's bits, derived from its log. Only {@link #state} and the cursor's claim are thread-safe. */
final class ShardCopy {
    final LogCursor cursor;

    /** Counts refused changes, whose bits a snapshot under way may have caught. */
    long takeBacks;

    private final ShardSpec spec;
    private final Resources resources;
    private final List<Fingerprint> forgotten = new ArrayList<>();
    private volatile @Nullable DedupState state;

    ShardCopy(LogCursor cursor, ShardSpec spec, Resources resources) {
        this.cursor = cursor;
        this.spec = spec;
        this.resources = resources;
    }

    /** The changes of several requests go into one record, after the keys forgotten since the last. */
    byte[] record(List<byte[]> changes) {
        int likelyBytes = changes.stream()
                        .mapToInt(change -> Integer.BYTES + change.length)
                        .sum()
                + 2 * Long.SIZE;
        byte[] record = Records.encode(likelyBytes, out -> {
            out.writeInt(forgotten.size());
            for (Fingerprint key : forgotten) {
                key.write(out);
            }
            out.writeInt(changes.size());
            for (byte[] change : changes) {
                Records.writeBytes(change, out);
            }
        });
        forgotten.clear();
        return record;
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
            state = fresh;
        } catch (IOException | RuntimeException | Error e) {
            fresh.close();
            throw e;
        }
    }

    private void replay(byte[] record, DedupState target) throws IOException {
        DataInput in = Records.open(record);
        for (int left = in.readInt(); left > 0; left--) {
            target.forget(Fingerprint.read(in));
        }
        for (int left = in.readInt(); left > 0; left--) {
            byte[] change = new byte[Records.readCount(in, record.length)];
            in.readFully(change);
            target.replay(change, resources.clock().millis());
        }
    }
}
