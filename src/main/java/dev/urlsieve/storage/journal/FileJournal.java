package dev.urlsieve.storage.journal;

import com.google.common.collect.Lists;
import dev.urlsieve.dedup.Journal;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Group commit. Records collect in an open group while the file is busy. The first of their callers to find it free
 * writes and syncs the whole group, so there is no writer thread to hand over to.
 */
final class FileJournal implements Journal {
    private static final Logger LOG = LoggerFactory.getLogger(FileJournal.class);
    private static final Commit STORED = () -> {};

    private interface FileWork {
        void run() throws IOException;
    }

    private final class Group implements Commit {
        final List<byte[]> records = new ArrayList<>();
        final List<Runnable> takeBacks = new ArrayList<>();
        final Condition changed = lock.newCondition();
        volatile boolean stored;
        volatile @Nullable Refusal failure;

        @Override
        public void await() {
            if (!stored && takeFileUnless(() -> stored || failure != null, changed)) {
                writeOpenGroup();
            }
            Refusal refusal = failure;
            if (refusal != null) {
                throw refusal;
            }
        }
    }

    private final Path folder;
    private final Disk disk;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition fileFreed = lock.newCondition();
    private boolean fileTaken;
    private Group open = new Group();
    private Commit latest = STORED;
    private long appended;

    // These change only while the file is taken.
    private volatile JournalWriter writer;
    private volatile long written;
    private volatile boolean lastWriteFailed;

    /** After a late sync fails, the file may lack acknowledged records, and only a snapshot can make up for them. */
    private volatile @Nullable IOException lateSyncFailure;

    FileJournal(JournalWriter writer, long position, Path folder, Disk disk) {
        this.writer = writer;
        this.appended = position;
        this.written = position;
        this.folder = folder;
        this.disk = disk;
    }

    @Override
    public void checkWritable() {
        IOException failure = lateSyncFailure;
        if (failure != null) {
            throw Disk.refusal(writer.file.path(), failure);
        }
    }

    @Override
    public Commit append(byte[] record, Runnable takeBack) {
        lock.lock();
        try {
            open.records.add(record);
            open.takeBacks.add(takeBack);
            appended++;
            latest = open;
            return open;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Commit latest() {
        lock.lock();
        try {
            return latest;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public long position() {
        lock.lock();
        try {
            return appended;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean takeBackFailures() {
        lock.lock();
        try {
            if (open.failure == null) {
                return false;
            }
            Lists.reverse(open.takeBacks).forEach(Runnable::run);
            open = new Group();
            latest = STORED;
            appended = written;
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Syncs what {@link Fsync#INTERVAL} has left unsynced. */
    void syncLate() {
        try {
            withFile(this::syncOrNoteLoss);
        } catch (IOException e) {
            LOG.error(
                    "Can't sync {}. Writes are refused until a snapshot succeeds: {}",
                    writer.file.path(),
                    e.toString());
        }
    }

    /** Goes on in a new file, so that the next snapshot makes all older ones needless. Returns that file. */
    JournalFile roll() throws IOException {
        withFile(() -> {
            if (written > writer.file.firstRecord()) {
                syncOrNoteLoss();
                JournalWriter old = writer;
                writer = JournalWriter.begin(folder, written, disk);
                old.close();
            }
        });
        return writer.file;
    }

    /** A snapshot now holds everything before the current file. */
    void snapshotTaken() {
        if (written == writer.file.firstRecord()) {
            lateSyncFailure = null;
        }
    }

    boolean needsSnapshot() {
        return lateSyncFailure != null;
    }

    boolean isFailing() {
        return lastWriteFailed || needsSnapshot();
    }

    /** The filter must be closed first. */
    void close() throws IOException {
        try {
            latest().await();
        } catch (Refusal refusal) {
            LOG.debug("The last writes were refused, and their callers have been told", refusal);
        }
        withFile(() -> {
            try {
                writer.sync();
            } finally {
                writer.close();
            }
        });
    }

    private void syncOrNoteLoss() throws IOException {
        try {
            writer.sync();
        } catch (IOException e) {
            if (!disk.syncsBeforeReply()) {
                lateSyncFailure = e;
            }
            throw e;
        }
    }

    private void writeOpenGroup() {
        Group group = closeOpenGroup();
        Refusal failure = Refusal.unavailable("The write failed. The service's log says why.");
        try {
            writer.write(group.records);
            failure = null;
        } catch (IOException e) {
            failure = Disk.refusal(writer.file.path(), e);
        } finally {
            finish(group, failure);
        }
    }

    private Group closeOpenGroup() {
        lock.lock();
        try {
            Group group = open;
            open = new Group();
            return group;
        } finally {
            lock.unlock();
        }
    }

    private void finish(Group group, @Nullable Refusal failure) {
        if (lastWriteFailed != (failure != null)) {
            lastWriteFailed = failure != null;
            LOG.warn("{}", failure == null ? "Writes to " + folder + " succeed again." : failure.detail());
        }
        lock.lock();
        try {
            if (failure == null) {
                written = appended - open.records.size();
                group.stored = true;
            } else {
                // Later records build on the lost ones, so they fail too, until the filter has taken them all back.
                open.takeBacks.addAll(0, group.takeBacks);
                open.failure = failure;
                group.failure = failure;
                latest = open;
                open.changed.signalAll();
            }
            group.changed.signalAll();
            group.records.clear();
            group.takeBacks.clear();
            freeFile();
        } finally {
            lock.unlock();
        }
    }

    private void withFile(FileWork work) throws IOException {
        takeFileUnless(() -> false, fileFreed);
        try {
            work.run();
        } finally {
            freeFile();
        }
    }

    private boolean takeFileUnless(BooleanSupplier needless, Condition wakeUp) {
        lock.lock();
        try {
            while (!needless.getAsBoolean()) {
                if (!fileTaken) {
                    fileTaken = true;
                    return true;
                }
                wakeUp.awaitUninterruptibly();
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    private void freeFile() {
        lock.lock();
        try {
            fileTaken = false;
            fileFreed.signalAll();
            // One of its callers is enough to write the next group.
            open.changed.signal();
        } finally {
            lock.unlock();
        }
    }
}
