package dev.urlsieve.subscription;

import dev.urlsieve.filter.Refusal;
import java.time.Duration;

/**
 * What one refresh may take.
 *
 * @param timeout for a whole download, with its redirects and its body
 */
public record FeedLimits(long maxBytes, int maxLineBytes, Duration connectTimeout, Duration timeout) {
    Refusal tooLarge() {
        return new Refusal(
                Refusal.Kind.TOO_LARGE,
                "The feed is larger than " + maxBytes + " bytes. Raise urlsieve.limits.blacklist-import-size.");
    }
}
