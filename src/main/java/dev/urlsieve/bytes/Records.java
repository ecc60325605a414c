package dev.urlsieve.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;

/** The pieces that stored records are made of. No length that is read is trusted further than a stated limit. */
public final class Records {
    /** Room for the longest URL that the settings allow, with every byte escaped. */
    private static final int MAX_FIELD_BYTES = 4 << 20;

    public interface Content {
        void write(DataOutput out) throws IOException;
    }

    public interface Reader {
        void read(DataInputStream in) throws IOException;
    }

    public interface ItemWriter<T> {
        void write(T item, DataOutput out) throws IOException;
    }

    private Records() {}

    public static byte[] encode(int likelyBytes, Content content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(likelyBytes);
        Uncheck.run(() -> content.write(new DataOutputStream(bytes)));
        return bytes.toByteArray();
    }

    public static DataInputStream open(byte[] record) {
        return new DataInputStream(new ByteArrayInputStream(record));
    }

    public static int readCount(DataInput in, int most) throws IOException {
        int count = in.readInt();
        if (count < 0 || count > most) {
            throw new StreamCorruptedException("a length is out of range");
        }
        return count;
    }

    /** Their number, and then each. */
    public static <T> void writeAll(Collection<T> items, ItemWriter<T> writer, DataOutput out) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item, out);
        }
    }

    public static <T> List<T> readAll(DataInput in, IOFunction<DataInput, T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.apply(in));
        }
        return items;
    }

    public static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static byte[] readBytes(DataInput in) throws IOException {
        byte[] bytes = new byte[readCount(in, MAX_FIELD_BYTES)];
        in.readFully(bytes);
        return bytes;
    }

    public static void writeText(String text, DataOutput out) throws IOException {
        writeBytes(text.getBytes(UTF_8), out);
    }

    public static String readText(DataInput in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }
}
