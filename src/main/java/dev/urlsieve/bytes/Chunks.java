package dev.urlsieve.bytes;

import com.google.common.collect.Iterators;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Content of any length as pieces of a bounded size. */
public final class Chunks {

    /** Small enough for Ignite. */
    private static final int CHUNK_BYTES = 256 << 10;

    private Chunks() {}

    /** Passes on each full chunk, and returns the rest. */
    public static byte[] cut(Records.Content content, int size, IOConsumer<byte[]> fullChunks) throws IOException {
        ByteBuilder chunk = new ByteBuilder();
        content.write(new DataOutputStream(new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                for (int at = from, to = from; at < from + length; at = to) {
                    to = Math.min(from + length, at + size - chunk.length());
                    chunk.append(bytes, at, to);
                    if (chunk.length() == size) {
                        fullChunks.accept(Arrays.copyOf(chunk.array(), size));
                        chunk.truncate(0);
                    }
                }
            }
        }));
        return Arrays.copyOf(chunk.array(), chunk.length());
    }

    public static byte[] cut(Records.Content content, IOConsumer<byte[]> fullChunks) {
        return Uncheck.get(() -> cut(content, CHUNK_BYTES, fullChunks));
    }

    /** Passes on every chunk with its index, and returns their number. */
    public static int cutAll(Records.Content content, ObjIntConsumer<byte[]> chunks) {
        AtomicInteger count = new AtomicInteger();
        chunks.accept(cut(content, chunk -> chunks.accept(chunk, count.getAndIncrement())), count.get());
        return count.get() + 1;
    }

    /** Fetches each chunk when it is reached. */
    public static DataInputStream join(int count, IntFunction<byte[]> chunk) {
        var chunks = IntStream.range(0, count).mapToObj(chunk).map(ByteArrayInputStream::new);
        // A SequenceInputStream's own close would fetch all that is left.
        return new DataInputStream(
                CloseShieldInputStream.wrap(new SequenceInputStream(Iterators.asEnumeration(chunks.iterator()))));
    }
}
