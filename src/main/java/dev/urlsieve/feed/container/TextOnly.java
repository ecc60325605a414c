package dev.urlsieve.feed.container;

import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Refuses a stream that holds a NUL, or more control characters than text would by accident. */
public final class TextOnly extends ProxyInputStream {
    private static final int BYTES_A_CONTROL = 50;

    /** So that one bad line doesn't end a pipe that has only just begun. */
    private static final int STRAY_CONTROLS = 3;

    /** DOS ends a file with the first, and a terminal's colours begin with the second. */
    private static final String USUAL_CONTROLS = "\u001A\u001B\t\n\f\r";

    private long bytes;
    private long controls;

    public TextOnly(InputStream utf8) {
        super(utf8);
    }

    @Override
    public int read(byte[] buffer) throws IOException {
        return read(buffer, 0, buffer.length);
    }

    @Override
    public int read(byte[] buffer, int from, int length) throws IOException {
        int count = super.read(buffer, from, length);
        int to = from + Math.max(0, count);
        bytes += to - from;
        for (int at = from; (at = ByteScan.indexOfUnprintable(buffer, at, to)) < to; at++) {
            byte b = buffer[at];
            if (b >= 0
                    && b != '\n'
                    && USUAL_CONTROLS.indexOf(b) < 0
                    && (b == 0 || ++controls > STRAY_CONTROLS + bytes / BYTES_A_CONTROL)) {
                throw Refusal.invalid("The file is not text. Send a list in UTF-8, or in UTF-16 with a byte order mark;"
                        + " it may be packed with gzip, bzip2, xz, zstd, zip or tar.");
            }
        }
        return count;
    }
}
