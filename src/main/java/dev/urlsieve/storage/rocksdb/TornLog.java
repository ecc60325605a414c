package dev.urlsieve.storage.rocksdb;

import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A power cut can leave RocksDB's log longer than its data, with zeros from a sector's start. RocksDB takes that for
 * damage, though it accepts a log that just ends in the middle of a write.
 */
final class TornLog {

    private static final Logger LOG = LoggerFactory.getLogger(TornLog.class);

    private TornLog() {}

    /** Opens the database without such zeros. Null, with the log as it was, if it has none or they weren't the fault. */
    static @Nullable RocksDB openWithoutZeros(Path log, Options options, Path folder) throws IOException {
        long length = Files.size(log);
        long written = Disk.roundUpToSector(Disk.startOfLastZeros(log, 0));
        if (written >= length) {
            return null;
        }
        setLength(log, written);
        try {
            RocksDB opened = RocksDB.open(options, folder.toString());
            LOG.warn(
                    "{} ended in {} zeros, as a power cut can leave. The rules up to there are kept.",
                    log,
                    length - written);
            return opened;
        } catch (RocksDBException damaged) {
            setLength(log, length);
            return null;
        }
    }

    private static void setLength(Path log, long length) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
            file.setLength(length);
        }
    }
}
