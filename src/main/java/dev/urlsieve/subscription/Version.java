package dev.urlsieve.subscription;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What tells one edition of a feed from the next. It is stored with the source's rules.
 *
 * @param tag an ETag or a file's size; empty if there is none
 * @param modified a Last-Modified or a file's time; empty if there is none
 */
record Version(String tag, String modified) {
    static final Version UNKNOWN = new Version("", "");

    /** Null if the rules came from another address or reading, or from an upload. */
    static @Nullable Version parse(String stored, FeedSpec spec) {
        List<String> parts = Splitter.on('\n').splitToList(stored);
        boolean isOfThisAddress = parts.size() == 3 && parts.get(0).equals(spec.readingHash());
        return isOfThisAddress ? new Version(parts.get(1), parts.get(2)) : null;
    }

    String format(FeedSpec spec) {
        return String.join("\n", spec.readingHash(), tag, modified);
    }
}
