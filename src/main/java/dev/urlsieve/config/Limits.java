package dev.urlsieve.config;

import dev.urlsieve.filter.Fields;
import org.springframework.util.unit.DataSize;

/** The {@code urlsieve.limits.*} settings. */
public record Limits(
        DataSize urlSize,
        int batchUrls,
        DataSize batchSize,
        DataSize dedupImportSize,
        DataSize blacklistImportSize,
        int filters,
        double filterMemoryShare) {

    public Limits {
        Fields.between("url-size", urlSize, DataSize.ofBytes(1), DataSize.ofMegabytes(1));
        Fields.between("batch-urls", batchUrls, 1, 10_000_000);
        Fields.between("batch-size", batchSize, DataSize.ofBytes(1), DataSize.ofGigabytes(1));
        Fields.between("dedup-import-size", dedupImportSize, DataSize.ofBytes(1), DataSize.ofTerabytes(1024));
        Fields.between("blacklist-import-size", blacklistImportSize, DataSize.ofBytes(1), DataSize.ofTerabytes(1024));
        Fields.between("filters", filters, 1, 1_000_000);
        Fields.between("filter-memory-share", filterMemoryShare, 0.01, 0.9);
    }

    public int urlBytes() {
        return (int) urlSize.toBytes();
    }

    public int batchBytes() {
        return (int) batchSize.toBytes();
    }
}
