package dev.urlsieve.cluster;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.Extent;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shard's bits, derived from its log. Only {@link #state} and the cursor's claim are thread-safe. */
final class ShardCopy {
    final LogCursor cursor;

    private final Extent extent;
    private final Resources resources;
    private volatile @Nullable DedupState state;

    ShardCopy(LogCursor cursor, Extent extent, Resources resources) {
        this.cursor = cursor;
        this.extent = extent;
        this.resources = resources;
    }

    /** The changes of several requests go into one record. */
    static byte[] record(List<byte[]> changes) {
        return Records.encode(
                changes.stream()
                        .mapToInt(change -> Integer.BYTES + change.length)
                        .sum(),
                out -> {
                    for (byte[] change : changes) {
                        Records.writeBytes(change, out);
                    }
                });
    }

    DedupState state() {
        DedupState loaded = state;
        if (loaded == null) {
            throw new Unsettled("a shard has moved");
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
        DedupState fresh = new DedupState(extent, resources);
        try {
            DataInputStream snapshot = cursor.openSnapshot();
            if (snapshot != null) {
                fresh.read(snapshot, resources.clock().millis());
            }
            if (!cursor.readOn(record -> replay(record, fresh))) {
                throw new Unsettled("a snapshot was replaced while it was being read");
            }
            state = fresh;
        } catch (IOException | RuntimeException | Error e) {
            fresh.close();
            throw e;
        }
    }

    private void replay(byte[] record, DedupState target) throws IOException {
        for (ByteBuffer in = ByteBuffer.wrap(record); in.hasRemaining(); ) {
            byte[] change = new byte[in.getInt()];
            in.get(change);
            target.replay(change, resources.clock().millis());
        }
    }
}
