package dev.urlsieve.storage.rocksdb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.DataBlockIndexType;
import org.rocksdb.Filter;
import org.rocksdb.HyperClockCache;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBufferManager;

/** RocksDB's set-up, and the memory outside the heap that all blacklists share. */
final class RocksOptions {
    private static final double CACHE_TO_HEAP_RATIO = 0.1;
    private static final long MIN_CACHE_BYTES = 24L << 20;
    private static final long CACHE_BYTES =
            Math.max(MIN_CACHE_BYTES, (long) (Runtime.getRuntime().maxMemory() * CACHE_TO_HEAP_RATIO));

    /** They are counted in the cache. */
    private static final long WRITE_BUFFER_BYTES = Math.min(16L << 20, CACHE_BYTES / 4);

    private static final long ALL_WRITE_BUFFERS_BYTES = 3 * WRITE_BUFFER_BYTES;

    static {
        loadLibrary();
    }

    private static final Cache CACHE = new HyperClockCache(CACHE_BYTES, 0, -1, false);
    private static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(ALL_WRITE_BUFFERS_BYTES, CACHE);
    private static final Filter FILE_FILTER = new BloomFilter(10);

    private RocksOptions() {}

    static Options create() {
        return new Options()
                // Confirming a hit is bound by cache misses. These settings took the fewest.
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setBlockCache(CACHE)
                        .setFilterPolicy(FILE_FILTER)
                        .setBlockSize(16 * 1024)
                        .setBlockRestartInterval(2)
                        .setDataBlockIndexType(DataBlockIndexType.kDataBlockBinaryAndHash))
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setWriteBufferSize(WRITE_BUFFER_BYTES)
                .setWriteBufferManager(WRITE_BUFFERS)
                // The default would drop everything after a damaged record, silently.
                .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
                .setAllowFAllocate(false)
                .setAvoidFlushDuringShutdown(true)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0);
    }

    /** Left to itself, RocksDB deletes the unpacked library at exit, and so leaks one at each kill -9. */
    private static void loadLibrary() {
        try {
            Path folder = Files.createTempDirectory("urlsieve-rocksdb");
            try {
                NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
                RocksDB.loadLibrary();
            } finally {
                FileUtils.deleteQuietly(folder.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("RocksDB's library can't be unpacked into java.io.tmpdir", e);
        }
    }
}
