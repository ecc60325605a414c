package dev.urlsieve.storage.file;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.UrlFilter;
import java.io.IOException;

/** An open filter, with the files that keep it. */
public interface FilterFolder {
    FilterDefinition definition();

    UrlFilter filter();

    /** Once the definition is stored. Only a seen-set's changes. */
    default void redefine(FilterDefinition definition) {}

    /** What a backup holds after the definition. */
    Records.Content backup();

    /** Whether its last attempt to store something failed. */
    boolean isFailing();

    /** Quick upkeep, about once a second. */
    void tick();

    /** Slow upkeep, which returns at once when none is due. */
    void compactIfDue();

    void close() throws IOException;
}
