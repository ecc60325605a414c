package dev.urlsieve.cli;

import com.google.common.primitives.Ints;
import dev.urlsieve.feed.LineCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;

/** A run of lines, in the bytes that they came in. */
final class Lines {
    private final byte[] text;

    /** For each line of the text, where it starts and where it ends. */
    private final int[] bounds;

    private final int first;
    private final int size;

    /** The number of the first line in its input, from 1. */
    final long firstNumber;

    private Lines(byte[] text, int[] bounds, int first, int size, long firstNumber) {
        this.text = text;
        this.bounds = bounds;
        this.first = first;
        this.size = size;
        this.firstNumber = firstNumber;
    }

    /** Splits the text as the service does. */
    static Lines of(byte[] text, long firstNumber) {
        int[] bounds = new int[2 + text.length / 32];
        int size = 0;
        for (LineCursor cursor = new LineCursor(text, text.length, true); cursor.advance(); size++) {
            bounds = Ints.ensureCapacity(bounds, 2 * size + 2, bounds.length);
            bounds[2 * size] = cursor.start();
            bounds[2 * size + 1] = cursor.end();
        }
        return new Lines(text, bounds, 0, size, firstNumber);
    }

    int size() {
        return size;
    }

    Lines slice(int from, int to) {
        return new Lines(text, bounds, first + from, to - from, firstNumber + from);
    }

    String get(int line, Charset charset) {
        return new String(text, start(line), end(line) - start(line), charset);
    }

    void write(int line, OutputStream out) throws IOException {
        out.write(text, start(line), end(line) - start(line));
        out.write('\n');
    }

    /** With the first byte of the last line's ending, without which an empty one would not count. */
    HttpEntity asBody() {
        return new ByteArrayEntity(
                text, start(0), Math.min(text.length, end(size - 1) + 1) - start(0), ContentType.create("text/plain"));
    }

    private int start(int line) {
        return bounds[2 * (first + line)];
    }

    private int end(int line) {
        return bounds[2 * (first + line) + 1];
    }
}
