package dev.urlsieve.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A movable view of part of an array, reused so that a batch allocates nothing for each URL. */
public final class ByteSlice {
    private byte[] array = {};
    private int from;
    private int to;

    public ByteSlice pointAt(byte[] newArray, int newFrom, int newTo) {
        // Storing a reference costs a garbage collector barrier, and the array seldom changes.
        if (array != newArray) {
            array = newArray;
        }
        from = newFrom;
        to = newTo;
        return this;
    }

    public ByteSlice pointAt(ByteBuilder builder) {
        return pointAt(builder.array(), 0, builder.length());
    }

    public byte[] array() {
        return array;
    }

    public int from() {
        return from;
    }

    public int length() {
        return to - from;
    }

    @Override
    public String toString() {
        return new String(array, from, length(), UTF_8);
    }
}
