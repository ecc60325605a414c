package dev.urlsieve.feed.container;

import dev.urlsieve.filter.Refusal;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A copy of a stream that can be read more than once. */
public final class TempFile implements Closeable {
    private static final int COPY_BYTES = 1 << 16;

    private final FileChannel file;

    private TempFile(FileChannel file) {
        this.file = file;
    }

    /** An {@link IOException} is the stream's own. */
    public static TempFile copyOf(InputStream in, Allowance allowance) throws IOException {
        // On Unix the name goes at once, so that not even kill -9 leaves the file behind.
        TempFile copy = new TempFile(onDisk(() -> FileChannel.open(
                allowance.tempFolder().resolve("upload-" + UUID.randomUUID()),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)));
        try {
            InputStream limited = allowance.limit(in);
            byte[] buffer = new byte[COPY_BYTES];
            for (int count; (count = limited.read(buffer)) >= 0; ) {
                ByteBuffer rest = ByteBuffer.wrap(buffer, 0, count);
                while (rest.hasRemaining()) {
                    onDisk(() -> copy.file.write(rest));
                }
            }
            return copy;
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    /** From the start. It ends the use of any earlier stream, and closing it does nothing. */
    public InputStream open() throws IOException {
        return new BufferedInputStream(
                CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0))), COPY_BYTES);
    }

    /** Its last bytes, up to that many. */
    byte[] tail(int count) throws IOException {
        return Channels.newInputStream(file.position(Math.max(0, file.size() - count)))
                .readNBytes(count);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static <T> T onDisk(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw new Refusal(Refusal.Kind.NO_SPACE, "The file could not be saved in the data folder: " + e);
        }
    }
}
