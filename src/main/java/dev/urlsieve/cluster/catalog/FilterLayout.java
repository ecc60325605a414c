package dev.urlsieve.cluster.catalog;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.storage.file.FileSpool;
import java.io.DataInputStream;
import java.util.function.IntFunction;

/** How one kind of filter lies in the cluster. */
public interface FilterLayout {
    /** A backup as the first snapshot of each of the filter's logs, by its place among them. */
    record Restored(long ttlAnchor, IntFunction<Records.Content> snapshots) {}

    Logs logs();

    /** Loads nothing yet. The part runs {@code onServedChange} when it begins or ceases to be served. */
    FilterPart open(CatalogEntry entry, Runnable onServedChange);

    /** Refuses at once what would be refused only after all of it had been stored. */
    default void checkRoom(CatalogEntry entry) {}

    Restored read(CatalogEntry entry, DataInputStream backup, FileSpool spool, MemoryBudget.Account memory);
}
