package dev.urlsieve.storage.rocksdb;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.file.DamagedFileException;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/**
 * A RocksDB that is safe to close under traffic, where a call on a closed handle would crash the JVM. After a failed
 * write it serves reads only, until it has been opened again.
 */
final class RocksDatabase {
    private static final Comparator<Path> BY_NUMBER =
            Comparator.comparingLong(log -> Long.parseLong(PathUtils.getBaseName(log)));

    interface Call<T, E extends Exception> {
        T on(RocksDB db) throws RocksDBException, E;
    }

    interface Step {
        void on(RocksDB db) throws RocksDBException;
    }

    private final Path folder;
    private final Options options;
    private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();
    private @Nullable RocksDB db;
    private volatile @Nullable Refusal writeFailure;
    private volatile boolean closing;

    RocksDatabase(Path folder, boolean create) throws IOException {
        this.folder = folder;
        // RocksDB always leaves a log, but would not miss it.
        List<Path> logs = Files.isDirectory(folder) ? DataFolder.list(folder, "[0-9]+\\.log") : List.of();
        if (!create && logs.isEmpty()) {
            throw new DamagedFileException(folder.resolve("*.log"), "it is missing");
        }
        options = RocksOptions.create();
        try {
            options.setCreateIfMissing(create);
            open();
            options.setCreateIfMissing(false);
        } catch (RocksDBException e) {
            db = create ? null : TornLog.openWithoutZeros(Collections.max(logs, BY_NUMBER), options, folder);
            if (db == null) {
                options.close();
                throw create
                        ? new IOException(e.getMessage(), e)
                        : new DamagedFileException(folder, String.valueOf(e.getMessage()));
            }
        }
    }

    <T, E extends Exception> T read(Call<T, E> call) throws E {
        try {
            return use(call);
        } catch (RocksDBException e) {
            throw Refusal.ofDisk(
                    Refusal.Kind.UNAVAILABLE, "The rules in " + folder + " can't be read: " + e.getMessage());
        }
    }

    void write(Step step) {
        write(step, db -> {});
    }

    /** {@code ifFailed} runs on the same handle, which doesn't show the failed write. */
    void write(Step step, Step ifFailed) {
        read(open -> {
            Refusal earlier = writeFailure;
            if (earlier != null) {
                throw earlier;
            }
            try {
                step.on(open);
                return true;
            } catch (RocksDBException e) {
                Refusal refusal = refusal(e);
                writeFailure = refusal;
                ifFailed.on(open);
                throw refusal;
            }
        });
    }

    boolean isFailing() {
        return writeFailure != null;
    }

    /** Long calls ask as they go, so that closing need not wait for them. */
    void checkNotClosing() {
        if (closing) {
            // A 404 would tell the caller that there is no such blacklist, though a replica is only loading it again.
            throw Refusal.unavailable("The blacklist was deleted or closed during this request. Retry.");
        }
    }

    /** Does nothing if long calls are under way. {@code first} runs before any other call can. */
    void reopen(Step first) {
        if (!tryLockOut()) {
            return;
        }
        try {
            if (!closing) {
                closeHandle();
                RocksDB opened = open();
                if (writeFailure == null) {
                    first.on(opened);
                }
            }
        } catch (RocksDBException e) {
            writeFailure = refusal(e);
        } finally {
            use.writeLock().unlock();
        }
    }

    void close() {
        closing = true;
        // A writer that stayed in the queue would block new readers, which a reader may be waiting for.
        boolean locked;
        do {
            locked = tryLockOut();
        } while (!locked);
        try {
            closeHandle();
            options.close();
        } finally {
            use.writeLock().unlock();
        }
    }

    /** Opening for writing needs disk space. Without it, checks must still go on. */
    private RocksDB open() throws RocksDBException {
        try {
            db = RocksDB.open(options, folder.toString());
            writeFailure = null;
        } catch (RocksDBException e) {
            if (options.createIfMissing()
                    || e.getStatus() == null
                    || e.getStatus().getCode() != Status.Code.IOError) {
                throw e;
            }
            db = RocksDB.openReadOnly(options, folder.toString());
            writeFailure = refusal(e);
        }
        return db;
    }

    private <T, E extends Exception> T use(Call<T, E> call) throws RocksDBException, E {
        use.readLock().lock();
        try {
            checkNotClosing();
            if (db == null) {
                throw new RocksDBException("it could not be opened again after a failed write");
            }
            return call.on(db);
        } finally {
            use.readLock().unlock();
        }
    }

    private boolean tryLockOut() {
        return Uninterruptibles.tryLockUninterruptibly(use.writeLock(), 100, TimeUnit.MILLISECONDS);
    }

    private void closeHandle() {
        if (db != null) {
            db.close();
            db = null;
        }
    }

    private Refusal refusal(RocksDBException failure) {
        return Disk.refusal(folder, new IOException(failure.getMessage(), failure));
    }
}
