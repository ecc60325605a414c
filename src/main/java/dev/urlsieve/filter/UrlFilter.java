package dev.urlsieve.filter;

import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What both kinds of filter do, as a store keeps them. Each call is thread-safe, and may wait. */
public interface UrlFilter {
    /** An atomic test-and-set: among all callers and repeats, at most one is told yes for a URL. */
    default Answers add(UrlBatch urls) {
        return add(urls, null);
    }

    /** As {@link #add(UrlBatch)}. A repeat with the same idempotency key gets the first call's answers. */
    Answers add(UrlBatch urls, @Nullable String idempotencyKey);

    /** Yes for each URL that was present. */
    Answers remove(UrlBatch urls);

    Answers check(UrlBatch urls);

    /** An item as this filter reads it. */
    String normalize(UrlBatch urls, int index) throws InvalidUrlException;

    /** Up to {@code count} distinct URLs, drawn uniformly, without user names or passwords. */
    List<String> sample(int count);

    FilterSettings settings();

    /** Scans no bits. */
    FilterStats stats();

    /** For metrics, which ask many times in a row and must not wait. Null while they can't be had. */
    default @Nullable FilterStats recentStats() {
        return stats();
    }
}
