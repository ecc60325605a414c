package dev.urlsieve.cluster.log;

import com.google.common.collect.Iterators;
import dev.urlsieve.bytes.Records;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;

/** Content of any length as values that are small enough for Ignite. */
public final class Chunks {
    private static final int CHUNK_BYTES = 256 << 10;

    private Chunks() {}

    /** Passes on each full chunk, and returns the rest. */
    public static byte[] cut(Records.Content content, Consumer<byte[]> fullChunks) {
        UnsynchronizedByteArrayOutputStream chunk =
                UnsynchronizedByteArrayOutputStream.builder().get();
        OutputStream cutter = new OutputStream() {
            @Override
            public void write(int b) {
                chunk.write(b);
                passOnIfFull();
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                for (int at = from; at < from + length; ) {
                    int size = Math.min(from + length - at, CHUNK_BYTES - chunk.size());
                    chunk.write(bytes, at, size);
                    at += size;
                    passOnIfFull();
                }
            }

            private void passOnIfFull() {
                if (chunk.size() == CHUNK_BYTES) {
                    fullChunks.accept(chunk.toByteArray());
                    chunk.reset();
                }
            }
        };
        try {
            content.write(new DataOutputStream(cutter));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return chunk.toByteArray();
    }

    /** Passes on every chunk with its index, and returns their number. */
    public static int cutAll(Records.Content content, ObjIntConsumer<byte[]> chunks) {
        AtomicInteger count = new AtomicInteger();
        Consumer<byte[]> numbered = chunk -> chunks.accept(chunk, count.getAndIncrement());
        numbered.accept(cut(content, numbered));
        return count.get();
    }

    /** Fetches each chunk when it is reached. */
    public static DataInputStream join(int count, IntFunction<InputStream> chunk) {
        return new DataInputStream(
                new SequenceInputStream(Iterators.asEnumeration(
                        IntStream.range(0, count).mapToObj(chunk).iterator())) {
                    @Override
                    public void close() {
                        // Its own would fetch all that is left.
                    }
                });
    }
}
