package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.filter.Refusal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named set of rules.
 *
 * @param action allow for an allow list
 * @param lastRefresh when its rules were last loaded or found to be current; null if never
 * @param lastError why the last attempt failed; null if it didn't
 * @param version whatever lets a subscription ask whether the feed has changed; empty for an upload
 * @param category the one that it was given
 * @param categories all that its rules are in
 * @param hits on this member
 * @param previous what a rollback would bring back
 */
public record SourceInfo(
        String name,
        Action action,
        long rules,
        SkippedLines skipped,
        @Nullable Instant lastRefresh,
        @Nullable String lastError,
        String version,
        @Nullable String category,
        List<String> categories,
        Mode mode,
        long hits,
        boolean isPaused,
        @Nullable SourceInfo previous) {
    /** Holds the rules from add and import. It can't be replaced or dropped. */
    public static final String MANUAL = "manual";

    public static final double ANY_SHRINK = 1;

    /** How the error of a refresh that would drop too many rules begins. */
    static final String HELD = "The refresh is held";

    public static Refusal missing(String name) {
        return Refusal.notFound("There is no source named '" + Refusal.excerpt(name) + "'. GET sources lists them.");
    }

    public void checkNotPaused() {
        if (isPaused) {
            throw Refusal.conflict(
                    "The subscription is paused. To follow the feed again, POST to sources/" + name + "/resume.");
        }
    }

    public boolean isHeld() {
        return lastError != null && lastError.startsWith(HELD);
    }
}
