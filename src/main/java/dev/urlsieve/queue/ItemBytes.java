package dev.urlsieve.queue;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** An item as it is held and stored: int64 key, the lengths of its URL and its data (-1 for none), and those two. */
final class ItemBytes {
    static final int HEAD_BYTES = Long.BYTES + 2 * Integer.BYTES;

    private static final int URL_LENGTH_AT = Long.BYTES;
    private static final int DATA_LENGTH_AT = URL_LENGTH_AT + Integer.BYTES;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private ItemBytes() {}

    static void append(long key, ByteSlice url, byte @Nullable [] data, ByteBuilder to) {
        byte[] head = new byte[HEAD_BYTES];
        LONGS.set(head, 0, key);
        INTS.set(head, URL_LENGTH_AT, url.length());
        INTS.set(head, DATA_LENGTH_AT, data == null ? -1 : data.length);
        to.append(head, 0, HEAD_BYTES);
        to.append(url.array(), url.from(), url.from() + url.length());
        if (data != null) {
            to.append(data, 0, data.length);
        }
    }

    static byte[] read(DataInput in) throws IOException {
        byte[] item = Records.readBytes(in);
        if (item.length < HEAD_BYTES
                || urlLength(item, 0) < 0
                || dataLength(item, 0) < -1
                || length(item, 0) != item.length) {
            throw new StreamCorruptedException("an item of its queue is malformed");
        }
        return item;
    }

    static long key(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static int urlLength(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at + URL_LENGTH_AT);
    }

    static int dataLength(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at + DATA_LENGTH_AT);
    }

    static int length(byte[] bytes, int at) {
        return HEAD_BYTES + urlLength(bytes, at) + Math.max(0, dataLength(bytes, at));
    }
}
