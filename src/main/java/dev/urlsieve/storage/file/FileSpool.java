package dev.urlsieve.storage.file;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.bytes.Spool;
import java.io.BufferedOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A spool in one file, which is made when it is first needed and goes when this is closed. Not thread-safe. */
public final class FileSpool implements Spool, AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;

    private interface FileWork {
        void run(RandomAccessFile file) throws IOException;
    }

    private final Path path;
    private @Nullable RandomAccessFile file;
    private long size;

    public FileSpool(Path path) {
        this.path = path;
    }

    @Override
    public Records.Content keep(Records.Content content) throws IOException {
        long from = size;
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new Appender()));
        content.write(out);
        out.flush();
        return since(from);
    }

    public Records.Content keep(InputStream in) throws IOException {
        long from = size;
        in.transferTo(new Appender());
        return since(from);
    }

    public Records.Content keep(byte[] bytes) {
        long from = size;
        new Appender().write(bytes, 0, bytes.length);
        return since(from);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(file);
        FileUtils.deleteQuietly(path.toFile());
    }

    private Records.Content since(long from) {
        long to = size;
        return out -> copy(from, to, out);
    }

    private void copy(long from, long to, DataOutput out) throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, to - from)];
        for (long at = from; at < to; at += buffer.length) {
            int length = (int) Math.min(buffer.length, to - at);
            at(at, open -> open.readFully(buffer, 0, length));
            out.write(buffer, 0, length);
        }
    }

    /** Our disk's failure is a refusal, so that it isn't taken for a fault in the caller's stream. */
    private void at(long position, FileWork work) {
        try {
            if (file == null) {
                file = new RandomAccessFile(path.toFile(), "rw");
            }
            file.seek(position);
            work.run(file);
        } catch (IOException e) {
            throw Disk.refusal(path, e);
        }
    }

    private final class Appender extends OutputStream {
        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            at(size, open -> open.write(bytes, from, length));
            size += length;
        }
    }
}
