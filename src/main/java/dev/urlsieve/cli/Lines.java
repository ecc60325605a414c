package dev.urlsieve.cli;

import com.google.common.primitives.Ints;
import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.feed.table.LineCursor;
import dev.urlsieve.feed.table.LineTable;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.io.ByteOrderMark;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;

/** A run of lines, in the bytes that they came in. */
final class Lines {
    private final byte[] text;

    /** For each line of the text, where it starts and where it ends. */
    private final int[] bounds;

    private final int first;
    private final int size;

    /** The number of the first line in its input, from 1. */
    final long firstNumber;

    private final boolean isDecoded;

    private Lines(byte[] text, int[] bounds, int first, int size, long firstNumber, boolean isDecoded) {
        this.isDecoded = isDecoded;
        this.text = text;
        this.bounds = bounds;
        this.first = first;
        this.size = size;
        this.firstNumber = firstNumber;
    }

    /** Splits the text as the service does. */
    static Lines of(byte[] text, long firstNumber, boolean isDecoded) {
        int[] bounds = new int[2 + text.length / 32];
        int size = 0;
        for (LineCursor cursor = new LineCursor(text, text.length, true); cursor.advance(); size++) {
            bounds = Ints.ensureCapacity(bounds, 2 * size + 2, bounds.length);
            bounds[2 * size] = cursor.start();
            bounds[2 * size + 1] = cursor.end();
        }
        return new Lines(text, bounds, 0, size, firstNumber, isDecoded);
    }

    int size() {
        return size;
    }

    Lines slice(int from, int to) {
        return new Lines(text, bounds, first + from, to - from, firstNumber + from, isDecoded);
    }

    String get(int line, Charset charset) {
        return new String(text, start(line), end(line) - start(line), charset);
    }

    void append(int line, ByteBuilder to) {
        to.append(text, start(line), end(line));
        to.append('\n');
    }

    /** With its ending. */
    int bytes(int line) {
        return end(line) - start(line) + 1;
    }

    Lines only(BitSet wanted) {
        ByteBuilder kept = new ByteBuilder();
        wanted.stream().forEach(line -> append(line, kept));
        return of(Arrays.copyOf(kept.array(), kept.length()), firstNumber, isDecoded);
    }

    /** With the first byte of the last line's ending, without which an empty one would not count. */
    HttpEntity asBody() {
        int end = Math.min(text.length, end(size - 1) + 1);
        boolean mayHaveNotes = isDecoded
                && (ByteScan.indexOfEither(text, start(0), end, ' ', '\t') < end
                        || ByteScan.indexOf(text, start(0), end, ',') < end);
        ByteBuffer lines = mayHaveNotes ? withoutNotes() : ByteBuffer.wrap(text, start(0), end - start(0));
        // The mark keeps the service from taking a line in mid-file for the start of gzip or of another encoding.
        byte[] mark = isDecoded ? ByteOrderMark.UTF_8.getBytes() : new byte[0];
        return new EntityTemplate(mark.length + lines.remaining(), ContentType.create("text/plain"), null, out -> {
            out.write(mark);
            out.write(lines.array(), lines.position(), lines.remaining());
        });
    }

    /** Each line's entry alone, as an import would read it. */
    @SuppressWarnings("ByteBufferBackingArray") // It wraps an array of ours.
    private ByteBuffer withoutNotes() {
        ByteBuilder entries = new ByteBuilder();
        for (int line = 0; line < size; line++) {
            entries.append(text, start(line), LineTable.entryEnd(text, start(line), end(line)));
            entries.append('\n');
        }
        return ByteBuffer.wrap(entries.array(), 0, entries.length());
    }

    private int start(int line) {
        return bounds[2 * (first + line)];
    }

    private int end(int line) {
        return bounds[2 * (first + line) + 1];
    }
}
