package dev.urlsieve.storage.journal;

import dev.urlsieve.dedup.Journal;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A seen-set's journal files, of which the newest takes the records. */
final class FileJournal implements Journal<byte[]> {
    private static final Logger LOG = LoggerFactory.getLogger(FileJournal.class);

    private final Path folder;
    private final Disk disk;
    private JournalWriter writer;
    private long written;
    private volatile boolean lastWriteFailed;

    /** After a late sync fails, the file may lack acknowledged records, and only a snapshot can make up for them. */
    private volatile @Nullable Refusal lateSyncFailure;

    FileJournal(JournalWriter writer, long position, Path folder, Disk disk) {
        this.writer = writer;
        this.written = position;
        this.folder = folder;
        this.disk = disk;
    }

    @Override
    public void checkWritable() {
        Refusal failure = lateSyncFailure;
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public synchronized void write(List<byte[]> records) {
        try {
            writer.write(records);
        } catch (IOException e) {
            Refusal refusal = Disk.refusal(writer.file.path(), e);
            noteOutcome(true, refusal.detail());
            throw refusal;
        }
        written += records.size();
        if (lastWriteFailed) {
            noteOutcome(false, "Writes to " + folder + " succeed again.");
        }
    }

    /** How many records have ever been stored. */
    synchronized long position() {
        return written;
    }

    /** Syncs what {@link Fsync#INTERVAL} has left unsynced. */
    synchronized void syncLate() {
        try {
            syncOrNoteLoss();
        } catch (IOException e) {
            LOG.error(
                    "Can't sync {}. Writes are refused until a snapshot succeeds: {}",
                    writer.file.path(),
                    e.toString());
        }
    }

    /** Goes on in a new file, so that the next snapshot makes all older ones needless. Returns that file. */
    synchronized JournalFile roll() throws IOException {
        if (written > writer.file.firstRecord()) {
            syncOrNoteLoss();
            JournalWriter old = writer;
            writer = JournalWriter.begin(folder, written, disk);
            old.close();
        }
        return writer.file;
    }

    /** A snapshot now holds everything before the current file. */
    synchronized void snapshotTaken() {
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
    synchronized void close() throws IOException {
        try {
            writer.sync();
        } finally {
            writer.close();
        }
    }

    private void syncOrNoteLoss() throws IOException {
        try {
            writer.sync();
        } catch (IOException e) {
            if (!disk.syncsBeforeReply()) {
                lateSyncFailure = Disk.refusal(writer.file.path(), e);
            }
            throw e;
        }
    }

    private void noteOutcome(boolean failed, String message) {
        if (lastWriteFailed != failed) {
            lastWriteFailed = failed;
            LOG.warn("{}", message);
        }
    }
}
