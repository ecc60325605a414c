/**
 * Reads users' files in three steps, each of which knows nothing of the next: {@code container} gives each list's
 * text, {@code table} gives its entries, and {@code syntax} gives a blacklist's rules.
 */
@NullMarked
package dev.urlsieve.feed;

import org.jspecify.annotations.NullMarked;
