package dev.urlsieve.subscription;

import dev.urlsieve.feed.container.Allowance;
import java.time.Duration;

/**
 * What one refresh may take.
 *
 * @param timeout for a whole download, with its redirects and its body
 */
public record FeedLimits(Allowance file, int maxLineBytes, Duration connectTimeout, Duration timeout) {}
