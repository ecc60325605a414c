package dev.urlsieve.queue;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** The items of one priority that have never been taken, packed in order. Bytes that it holds are never changed. */
final class PackedItems {
    private static final int LARGEST_CHUNK_BYTES = 64 << 10;

    /** Whole items, from start to end. */
    static final class Chunk {
        final byte[] bytes;
        int start;
        int end;

        Chunk(byte[] bytes, int start, int end) {
            this.bytes = bytes;
            this.start = start;
            this.end = end;
        }
    }

    private final Deque<Chunk> chunks = new ArrayDeque<>(1);
    private long heldBytes;

    void append(byte[] item, int from, int length) {
        Chunk last = chunks.peekLast();
        if (last == null || last.end + length > last.bytes.length) {
            trimLast();
            // So that no more than an eighth is spare.
            last = new Chunk(new byte[(int) Math.max(length, Math.min(heldBytes / 8, LARGEST_CHUNK_BYTES))], 0, 0);
            chunks.addLast(last);
        }
        System.arraycopy(item, from, last.bytes, last.end, length);
        last.end += length;
        heldBytes += length;
    }

    byte[] removeFirst() {
        Chunk first = chunks.getFirst();
        int from = first.start;
        first.start += ItemBytes.length(first.bytes, from);
        heldBytes -= first.start - from;
        if (first.start == first.end) {
            chunks.removeFirst();
        }
        return Arrays.copyOfRange(first.bytes, from, first.start);
    }

    /** Undoes an append. */
    void removeLast(int length) {
        Chunk last = chunks.getLast();
        last.end -= length;
        heldBytes -= length;
        if (last.start == last.end) {
            chunks.removeLast();
        }
    }

    /** A large item that doesn't fit may leave half a chunk unused, which the budget doesn't count. */
    private void trimLast() {
        Chunk last = chunks.peekLast();
        if (last != null && last.bytes.length - last.end > last.bytes.length / 32) {
            chunks.removeLast();
            chunks.addLast(new Chunk(Arrays.copyOfRange(last.bytes, last.start, last.end), 0, last.end - last.start));
        }
    }

    boolean isEmpty() {
        return chunks.isEmpty();
    }

    List<Chunk> freeze() {
        return chunks.stream()
                .map(chunk -> new Chunk(chunk.bytes, chunk.start, chunk.end))
                .toList();
    }
}
