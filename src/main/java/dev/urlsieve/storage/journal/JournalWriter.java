package dev.urlsieve.storage.journal;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FileType;
import dev.urlsieve.storage.file.Frames;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** The open end of a journal. One thread uses it at a time. */
final class JournalWriter {
    final JournalFile file;

    private final Disk disk;
    private final RandomAccessFile out;

    /** An interrupt would close the file's own channel, and the journal with it. This kind forces on the caller's thread too. */
    private final AsynchronousFileChannel forSyncs;

    private long length;
    private boolean hasStrayTail = true;
    private boolean hasUnsyncedRecords;

    /** Cuts off whatever follows {@code length}, and syncs the rest, which replies will rest on from now. */
    JournalWriter(JournalFile file, long length, Disk disk) throws IOException {
        this.file = file;
        this.disk = disk;
        this.length = length;
        out = new RandomAccessFile(file.path().toFile(), "rw");
        try {
            forSyncs = AsynchronousFileChannel.open(file.path(), StandardOpenOption.WRITE);
        } catch (IOException e) {
            out.close();
            throw e;
        }
        try {
            cutStrayTail();
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    static JournalWriter begin(Path folder, long firstRecord, Disk disk) throws IOException {
        return new JournalWriter(JournalFile.create(folder, firstRecord, disk), FileType.HEADER_BYTES, disk);
    }

    /** If it fails, the records are cut off again, so that no restart finds what was refused. */
    void write(List<byte[]> records) throws IOException {
        ByteBuilder frames = new ByteBuilder(
                records.stream().mapToInt(it -> Frames.HEAD_BYTES + it.length).sum());
        for (byte[] record : records) {
            frames.append(Frames.head(record), 0, Frames.HEAD_BYTES);
            frames.append(record, 0, record.length);
        }
        cutStrayTail();
        try {
            out.write(frames.array(), 0, frames.length());
            hasUnsyncedRecords = true;
            if (disk.syncsBeforeReply()) {
                sync();
            }
            length += frames.length();
        } catch (IOException e) {
            hasStrayTail = true;
            try {
                cutStrayTail();
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw e;
        }
    }

    void sync() throws IOException {
        cutStrayTail();
        if (hasUnsyncedRecords) {
            hasUnsyncedRecords = false;
            disk.syncJournal(forSyncs::force);
        }
    }

    void close() throws IOException {
        IOUtils.close(out, forSyncs);
    }

    private void cutStrayTail() throws IOException {
        if (hasStrayTail) {
            out.setLength(length);
            out.seek(length);
            disk.sync(forSyncs::force);
            hasStrayTail = false;
        }
    }
}
