package dev.urlsieve.storage;

import org.jspecify.annotations.Nullable;

/**
 * A stored filter that could not be opened.
 *
 * @param name null if even that can't be read
 */
public record Unavailable(@Nullable String name, String message) {}
