package dev.urlsieve.filter;

import dev.urlsieve.url.InvalidUrlException;
import java.util.List;

/** A named filter of either kind. All of it is thread-safe. */
public interface UrlFilter {
    /** An atomic test-and-set: among all callers and repeats, at most one is told yes for a URL. */
    Answers add(UrlBatch urls);

    Answers check(UrlBatch urls);

    /** An item as this filter reads it. */
    String normalize(UrlBatch urls, int index) throws InvalidUrlException;

    /** Up to {@code count} distinct URLs, drawn uniformly, without user names or passwords. */
    List<String> sample(int count);

    FilterSettings settings();

    /** Scans no bits. */
    FilterStats stats();

    /** Gives up the filter's memory. Later writes are refused. */
    void delete();
}
