package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.SkippedLines;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A named set of rules.
 *
 * @param action allow for an allow list
 * @param lastRefresh when its rules were last loaded or found to be current; null if never
 * @param lastError why the last attempt failed; null if it didn't
 * @param version whatever lets a subscription ask whether the feed has changed; empty for an upload
 */
public record SourceInfo(
        String name,
        Action action,
        long rules,
        SkippedLines skipped,
        @Nullable Instant lastRefresh,
        @Nullable String lastError,
        String version) {
    /** Holds the rules from add and import. It can't be replaced or dropped. */
    public static final String MANUAL = "manual";

    public static final double ANY_SHRINK = 1;

    /** How the error of a refresh that would drop too many rules begins. */
    static final String HELD = "The refresh is held";

    public boolean isHeld() {
        return lastError != null && lastError.startsWith(HELD);
    }
}
