package dev.urlsieve.storage;

import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.file.Backups;
import java.io.DataInputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where filters are kept. A failure is a refusal, and leaves nothing half made. */
public interface FilterStore {
    /** A filter that is stored in full, but has no name yet. Closing it unpublished discards it. */
    interface Draft extends AutoCloseable {
        /** The follower has the filter when this returns. It is a conflict if another member took the name. */
        void publish();

        @Override
        void close();
    }

    /** Told of every filter that comes or goes, by whichever member's doing. */
    interface Follower {
        void opened(String name, UrlFilter filter);

        /** It may never have been opened. */
        void closed(String name);
    }

    /** Returns once all stored filters that can be opened are. */
    void open(Follower follower);

    /** Once it is open: whether no earlier start got as far as {@link #markUsed}. */
    boolean isNew();

    void markUsed();

    /** For a name that the follower doesn't have: whether it is about to get it, or to be told why not. */
    default boolean mayHave(String name) {
        return false;
    }

    /** Throws a refusal if what the follower was told may be out of date. */
    default void checkCurrent() {}

    /** Whether {@link #checkCurrent} would pass at once. */
    default boolean isCurrent() {
        return true;
    }

    /** Why the stored filter of this name could not be opened, or null if there is no such filter. */
    @Nullable
    String whyUnavailable(String name);

    /** The same, for every such filter. */
    List<Unavailable> unavailable();

    boolean isFailing(String name);

    /** Of the members that are configured for a feed, given as filter/source, one fetches it. With null, of all members. */
    default boolean isOursToFetch(@Nullable String feed) {
        return true;
    }

    /** Empty, or with a backup's contents. */
    Draft draft(String name, FilterDefinition definition, @Nullable DataInputStream backup);

    /** Puts a new filter, as a draft would be, in the place of another, in one step as far as a restart can tell. */
    void replace(String name, FilterDefinition definition, @Nullable DataInputStream contents);

    /** For a seen-set, whose settings and seed must stay as they are. */
    void redefine(String name, UnaryOperator<FilterDefinition> change);

    /** Tells the follower at once of what other members have changed. */
    default void catchUp() {}

    Backups.Backup backup(String name);

    void delete(String name);
}
