package dev.urlsieve.cluster.log;

import java.nio.ByteBuffer;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where a log begins: a snapshot, and the records from the floor up to the first that is missing.
 *
 * @param claim a random number. Only the member that chose it may write to the log, until another replaces it
 * @param snapshot counts the snapshots taken
 * @param chunks of the snapshot; none for an empty filter
 * @param oldFloor records from here to the floor may be still to delete
 */
public record LogHead(long claim, int snapshot, int chunks, long floor, long oldFloor) {
    public static final long UNCLAIMED = 0;

    private static final int BYTES = 32;

    public static LogHead first(int chunks) {
        return new LogHead(UNCLAIMED, 0, chunks, 0, 0);
    }

    public static LogHead decode(byte[] value) {
        ByteBuffer in = ByteBuffer.wrap(value);
        return new LogHead(in.getLong(), in.getInt(), in.getInt(), in.getLong(), in.getLong());
    }

    public byte[] encode() {
        return ByteBuffer.allocate(BYTES)
                .putLong(claim)
                .putInt(snapshot)
                .putInt(chunks)
                .putLong(floor)
                .putLong(oldFloor)
                .array();
    }

    LogHead claimedAnew() {
        return new LogHead(ThreadLocalRandom.current().nextLong() | 1, snapshot, chunks, floor, oldFloor);
    }

    LogHead withSnapshot(int newChunks, long position) {
        return new LogHead(claim, snapshot + 1, newChunks, position, floor);
    }
}
