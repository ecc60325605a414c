package dev.urlsieve.feed.table;

import java.io.IOException;
import java.io.InputStream;

/** Reads a stream of any length as lines, a buffer at a time. A line too long for the buffer loses its middle. */
final class LineChunks {
    private static final int CHUNK_BYTES = 1 << 20;

    /** Enough to keep a line ending that the buffer's end has cut in two. */
    private static final int KEPT_TAIL_BYTES = 2;

    interface LineReader {
        /** Lines are counted from 1. */
        void read(long line, byte[] text, int from, int to);
    }

    private final InputStream in;
    private final int keptHeadBytes;
    private final byte[] buffer;
    private LineCursor lines;
    private int length;
    private boolean ended;

    /** Lines longer than {@code maxLineBytes} still come out longer than that. */
    static void forEachLine(InputStream in, int maxLineBytes, LineReader reader) throws IOException {
        LineChunks chunks = new LineChunks(in, maxLineBytes, CHUNK_BYTES);
        long line = 0;
        while (chunks.refill()) {
            LineCursor lines = chunks.lines();
            while (lines.advance()) {
                reader.read(++line, chunks.buffer(), lines.start(), lines.end());
            }
        }
    }

    LineChunks(InputStream in, int maxLineBytes, int chunkBytes) {
        this.in = in;
        keptHeadBytes = maxLineBytes + 1;
        buffer = new byte[keptHeadBytes + chunkBytes];
        lines = new LineCursor(buffer, 0, false);
    }

    byte[] buffer() {
        return buffer;
    }

    LineCursor lines() {
        return lines;
    }

    /** Replaces the lines that {@link #lines} has passed with new ones. Returns false once there are no more. */
    boolean refill() throws IOException {
        int rest = lines.rest();
        if (ended && rest == length) {
            return false;
        }
        if (rest == 0 && length == buffer.length) {
            System.arraycopy(buffer, length - KEPT_TAIL_BYTES, buffer, keptHeadBytes, KEPT_TAIL_BYTES);
            length = keptHeadBytes + KEPT_TAIL_BYTES;
        } else {
            length -= rest;
            System.arraycopy(buffer, rest, buffer, 0, length);
        }
        length += in.readNBytes(buffer, length, buffer.length - length);
        ended = length < buffer.length;
        lines = new LineCursor(buffer, length, ended);
        return true;
    }
}
