package dev.urlsieve.config;

import dev.urlsieve.filter.Fields;
import java.time.Duration;
import org.springframework.util.unit.DataSize;

/** The {@code urlsieve.limits.*} settings. */
public record Limits(
        DataSize urlSize,
        int batchUrls,
        DataSize batchSize,
        DataSize scanSize,
        DataSize dedupImportSize,
        DataSize blacklistImportSize,
        int filters,
        double filterMemoryShare,
        double requestMemoryShare,
        double connectionMemoryShare,
        double idempotencyMemoryShare,
        double ruleCacheMemoryShare,
        Duration stallTimeout,
        Duration feedConnectTimeout,
        Duration feedTimeout) {

    /** A caller that keeps under this for the stall timeout is cut off. */
    public static final long SLOWEST_BYTES_PER_SECOND = 8 * 1024;

    public Limits {
        Fields.between("url-size", urlSize, DataSize.ofBytes(1), DataSize.ofMegabytes(1));
        Fields.between("batch-urls", batchUrls, 1, 10_000_000);
        Fields.between("batch-size", batchSize, DataSize.ofBytes(1), DataSize.ofGigabytes(1));
        Fields.between("scan-size", scanSize, DataSize.ofBytes(1), DataSize.ofMegabytes(64));
        Fields.between("dedup-import-size", dedupImportSize, DataSize.ofBytes(1), DataSize.ofTerabytes(1024));
        Fields.between("blacklist-import-size", blacklistImportSize, DataSize.ofBytes(1), DataSize.ofTerabytes(1024));
        Fields.between("filters", filters, 1, 1_000_000);
        Fields.between("filter-memory-share", filterMemoryShare, 0.01, 0.9);
        Fields.between("request-memory-share", requestMemoryShare, 0.001, 0.9);
        Fields.between("connection-memory-share", connectionMemoryShare, 0.001, 0.9);
        Fields.between("idempotency-memory-share", idempotencyMemoryShare, 0.0, 0.9);
        Fields.between("rule-cache-memory-share", ruleCacheMemoryShare, 0.0, 0.9);
        double shares = filterMemoryShare
                + requestMemoryShare
                + connectionMemoryShare
                + idempotencyMemoryShare
                + ruleCacheMemoryShare;
        Fields.between("The sum of the memory shares", shares, 0.0, 0.95);
        Fields.between("stall-timeout", stallTimeout, Duration.ofMillis(100), Duration.ofDays(1));
        Fields.between("feed-connect-timeout", feedConnectTimeout, Duration.ofMillis(100), Duration.ofDays(1));
        Fields.between("feed-timeout", feedTimeout, Duration.ofMillis(100), Duration.ofDays(1));
    }

    public int urlBytes() {
        return (int) urlSize.toBytes();
    }

    public int scanBytes() {
        return (int) scanSize.toBytes();
    }

    public int batchBytes() {
        return (int) batchSize.toBytes();
    }
}
