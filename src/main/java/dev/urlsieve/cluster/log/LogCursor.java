package dev.urlsieve.cluster.log;

import com.google.common.primitives.Ints;
import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far one member has read one log, and its claim to write there. One thread changes it at a time. */
@SuppressWarnings("NonAtomicVolatileUpdate") // Other threads only read.
public final class LogCursor {
    /** What Ignite adds to an entry. It also keeps the number of small records, and so the time to read them, in bounds. */
    private static final int ENTRY_OVERHEAD_BYTES = 200;

    private static final int PAGE_BYTES = 1 << 20;
    private static final int MAX_PAGE_RECORDS = 32;

    public interface RecordReader {
        void read(byte[] record) throws IOException;
    }

    /** A snapshot being written, of the state as it was at a position. */
    public record Compaction(LogHead oldHead, long position, long journalBytes) {}

    public final long log;

    private final Logs logs;
    private volatile long claim = LogHead.UNCLAIMED;
    private long position;
    private volatile long snapshotBytes;
    private volatile long journalBytes;
    private int tidiedSnapshot;

    public LogCursor(Logs logs, long log) {
        this.logs = logs;
        this.log = log;
    }

    public long claim() {
        return claim;
    }

    public long position() {
        return position;
    }

    public long snapshotBytes() {
        return snapshotBytes;
    }

    public long journalBytes() {
        return journalBytes;
    }

    /** Goes back to the beginning. Null if the log began empty and has had no snapshot since. */
    @Nullable
    public DataInputStream openSnapshot() {
        LogHead head = logs.head(log);
        position = head.floor();
        snapshotBytes = 0;
        journalBytes = 0;
        return head.chunks() == 0
                ? null
                : Chunks.join(head.chunks(), index -> {
                    byte[] chunk = logs.get(LogKeys.chunk(log, head.snapshot(), index));
                    if (chunk == null) {
                        throw new RetryableClusterException("a snapshot was replaced while it was being read");
                    }
                    snapshotBytes += chunk.length;
                    return chunk;
                });
    }

    /** Reads to the end. False if a snapshot has replaced records that were still to be read. */
    public boolean readOn(RecordReader reader) throws IOException {
        int largest = 1;
        for (int page = 1;
                ;
                page = Ints.constrainToRange(PAGE_BYTES / largest, 1, Math.min(2 * page, MAX_PAGE_RECORDS))) {
            List<byte[]> records = logs.records(log, position, page);
            for (byte[] record : records) {
                reader.read(record);
                pass(record);
                largest = Math.max(largest, record.length);
            }
            if (records.size() < page) {
                return logs.head(log).floor() <= position;
            }
        }
    }

    /** Makes this member the log's only writer. The caller reads to the end in between. */
    public void takeOver(Runnable catchUp) {
        giveUpClaim();
        LogHead head = logs.claim(log);
        catchUp.run();
        if (position > head.floor()) {
            // After a crash the last record may be on one member only, and answers are about to rest on it.
            UUID last = LogKeys.record(log, position - 1);
            byte[] record = logs.get(last);
            if (record == null) {
                throw new RetryableClusterException("another member has taken a log over");
            }
            logs.write(Map.of(log, head.claim()), Map.of(last, record));
        }
        claim = head.claim();
    }

    public void giveUpClaim() {
        claim = LogHead.UNCLAIMED;
    }

    /** In one transaction, which also checks the claims of those that have no record. All are in one cache. */
    public static void append(Logs logs, Collection<LogCursor> cursors, Map<LogCursor, byte[]> records) {
        Map<UUID, byte[]> entries = new HashMap<>();
        records.forEach((cursor, record) -> entries.put(LogKeys.record(cursor.log, cursor.position), record));
        write(logs, cursors, entries);
        records.forEach(LogCursor::pass);
    }

    /** Moves past the record at this position. */
    public void pass(byte[] record) {
        position++;
        journalBytes += record.length + ENTRY_OVERHEAD_BYTES;
    }

    public Compaction beginSnapshot() {
        LogHead head = logs.head(log);
        if (head.claim() != claim) {
            giveUpClaim();
            throw new RetryableClusterException("another member has taken a log over");
        }
        return new Compaction(head, position, journalBytes);
    }

    public void writeChunk(Compaction compaction, int index, byte[] chunk) {
        checkSameClaim(compaction);
        write(logs, List.of(this), Map.of(LogKeys.chunk(log, compaction.oldHead.snapshot() + 1, index), chunk));
        snapshotBytes = (index == 0 ? 0 : snapshotBytes) + chunk.length;
    }

    /** Returns the new head, to {@link #tidy} by. */
    public LogHead finishSnapshot(Compaction compaction, int chunks) {
        checkSameClaim(compaction);
        LogHead head = compaction.oldHead.withSnapshot(chunks, compaction.position);
        write(logs, List.of(this), Map.of(LogKeys.head(log), head.encode()));
        journalBytes -= compaction.journalBytes;
        return head;
    }

    /** Needs no lock, but only one thread may call it. */
    public void tidy(LogHead head) {
        if (head.snapshot() > tidiedSnapshot) {
            logs.tidy(log, head);
            tidiedSnapshot = head.snapshot();
        }
    }

    /** A write that failed meanwhile cost the claim, and may have left its traces in the snapshot. */
    private void checkSameClaim(Compaction compaction) {
        if (claim != compaction.oldHead.claim()) {
            throw new RetryableClusterException("a log changed hands during a snapshot");
        }
    }

    private static void write(Logs logs, Collection<LogCursor> cursors, Map<UUID, byte[]> entries) {
        try {
            logs.write(cursors.stream().collect(Collectors.toMap(cursor -> cursor.log, LogCursor::claim)), entries);
        } catch (RuntimeException | Error e) {
            // Only a new claim settles whether it was stored.
            cursors.forEach(LogCursor::giveUpClaim);
            throw e;
        }
    }
}
