package dev.urlsieve.storage.journal;

import dev.urlsieve.storage.file.Disk;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Writes a large file without getting in the way of requests. */
final class PacedOutput extends OutputStream {
    /** A pause this often hands the core back long before the scheduler would. */
    private static final int PAUSE_EVERY_BYTES = 256 * 1024;

    private static final long PAUSE_NANOS = 200_000;

    /** A journal's sync can have to wait for other files' unsynced data. */
    private static final int SYNC_EVERY_BYTES = 8 << 20;

    private final FileOutputStream out;
    private final Disk disk;
    private final BooleanSupplier abandoned;
    private long written;

    PacedOutput(FileOutputStream out, Disk disk, BooleanSupplier abandoned) {
        this.out = out;
        this.disk = disk;
        this.abandoned = abandoned;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b});
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        if (abandoned.getAsBoolean()) {
            throw new InterruptedIOException("the filter is closing");
        }
        out.write(bytes, from, length);
        long before = written;
        written += length;
        if (written / SYNC_EVERY_BYTES > before / SYNC_EVERY_BYTES) {
            disk.sync(out.getChannel()::force);
        } else if (written / PAUSE_EVERY_BYTES > before / PAUSE_EVERY_BYTES) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
