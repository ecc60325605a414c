package dev.urlsieve.storage.journal;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import dev.urlsieve.storage.file.DamagedFileException;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FileType;
import dev.urlsieve.storage.file.Frames;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StreamCorruptedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One file of a journal, named for the number of records that came before its first. */
public record JournalFile(Path path, long firstRecord) {
    private static final String PREFIX = "journal-";
    private static final int DIGITS = 18;

    /** More zeros than any whole record ends in, so that damage to one is never taken for a tear. */
    private static final int MIN_UNWRITTEN_BYTES = 32;

    interface Replay {
        void apply(long number, byte[] record) throws IOException;
    }

    /** The number that the next record would have, and the file's length without a torn tail. */
    record End(long nextRecord, long length) {}

    static JournalFile create(Path folder, long firstRecord, Disk disk) throws IOException {
        Path path = folder.resolve(PREFIX + Strings.padStart(Long.toString(firstRecord), DIGITS, '0'));
        disk.replace(path, out -> out.write(FileType.JOURNAL.header()));
        return new JournalFile(path, firstRecord);
    }

    public static List<JournalFile> oldestFirst(Path folder) throws IOException {
        return DataFolder.list(folder, PREFIX + "[0-9]{" + DIGITS + "}").stream()
                .map(file -> new JournalFile(
                        file, Long.parseLong(String.valueOf(file.getFileName()).substring(PREFIX.length()))))
                .toList();
    }

    /** Passes on every whole record. It stops at a torn tail, and throws at any other damage. */
    End read(Replay replay) throws DamagedFileException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path), 1 << 16)) {
            FileType.JOURNAL.readHeader(in);
            End end = new End(firstRecord, FileType.HEADER_BYTES);
            while (true) {
                byte[] record;
                try {
                    record = Frames.read(in, Integer.MAX_VALUE);
                } catch (EOFException e) {
                    return end;
                } catch (StreamCorruptedException e) {
                    if (isUnwritten(end.length)) {
                        return end;
                    }
                    throw new StreamCorruptedException(e.getMessage() + ", at byte " + end.length);
                }
                replay.apply(end.nextRecord, record);
                end = new End(end.nextRecord + 1, end.length + Frames.HEAD_BYTES + record.length);
            }
        } catch (IOException e) {
            throw new DamagedFileException(path, e);
        }
    }

    /**
     * A power cut can leave a file longer than its data, with zeros from the old end or from a sector's start. So a
     * bad record is a torn tail if such zeros begin within it.
     */
    private boolean isUnwritten(long recordStart) throws IOException {
        long zerosStart = Disk.startOfLastZeros(path, recordStart);
        long sector = Disk.roundUpToSector(zerosStart);
        return zerosStart == recordStart
                || (sector + MIN_UNWRITTEN_BYTES <= Files.size(path) && isCutOffAt(recordStart, sector));
    }

    private boolean isCutOffAt(long recordStart, long cut) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            in.skipNBytes(recordStart);
            Frames.read(ByteStreams.limit(in, cut - recordStart), Integer.MAX_VALUE);
            return false;
        } catch (EOFException e) {
            return true;
        } catch (StreamCorruptedException e) {
            return false;
        }
    }
}
