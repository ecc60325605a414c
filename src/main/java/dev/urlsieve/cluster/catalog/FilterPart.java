package dev.urlsieve.cluster.catalog;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.UrlFilter;
import org.jspecify.annotations.Nullable;

/** What one member holds and serves of one filter. */
public interface FilterPart {
    /** Null while it can't be served. */
    @Nullable
    UrlFilter served();

    /** At each reading of the catalog, as a seen-set's definition may have changed. */
    default void redefine(FilterDefinition definition) {}

    default String whyNotServed() {
        return "";
    }

    /** Returns once this member has all that it should of a new filter. */
    void load();

    /** Twice a second: loads what this member should hold, and lets go of what it shouldn't. */
    void follow();

    /** Slow upkeep, which returns at once when none is due. */
    void compactIfDue();

    /** Renews what {@link UrlFilter#recentStats} gives, where that takes other members. */
    default void measure() {}

    default boolean isFailing() {
        return false;
    }

    /** What a backup holds after the definition. */
    Records.Content backup();

    void close();
}
