package dev.urlsieve.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing byte string whose array can be read and rewritten in place. Not thread-safe. */
public final class ByteBuilder implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int FIRST_BYTES = 256;

    private byte[] array;
    private int length;

    /** Takes no room until the first append, since most URLs are read in place. */
    public ByteBuilder() {
        this(0);
    }

    public ByteBuilder(int capacity) {
        array = new byte[capacity];
    }

    /** Valid until the next append. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public void truncate(int newLength) {
        length = newLength;
    }

    public void append(int value) {
        makeRoom(1);
        array[length++] = (byte) value;
    }

    public void append(byte[] bytes, int from, int to) {
        makeRoom(to - from);
        System.arraycopy(bytes, from, array, length, to - from);
        length += to - from;
    }

    /** Reads into the spare capacity, and returns whether that is used up. */
    public boolean fillFrom(InputStream in) throws IOException {
        length += in.readNBytes(array, length, array.length - length);
        return length == array.length;
    }

    /** The same, from a buffer. */
    public boolean fillFrom(ByteBuffer bytes) {
        int count = Math.min(bytes.remaining(), array.length - length);
        bytes.get(array, length, count);
        length += count;
        return length == array.length;
    }

    public void growTo(int capacity) {
        array = Arrays.copyOf(array, capacity);
    }

    public void moveTo(byte[] larger) {
        System.arraycopy(array, 0, larger, 0, length);
        array = larger;
    }

    public void appendAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            append(text.charAt(i));
        }
    }

    @Override
    public String toString() {
        return new String(array, 0, length, UTF_8);
    }

    private void makeRoom(int more) {
        if (more > array.length - length) {
            growTo(Ints.max(length + more, array.length * 2, FIRST_BYTES));
        }
    }
}
