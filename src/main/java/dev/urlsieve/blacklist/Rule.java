package dev.urlsieve.blacklist;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A rule as callers see it. */
public record Rule(
        String pattern,
        Scope scope,
        Action action,
        String source,
        @Nullable String reason,
        @Nullable Instant expiresAt) {}
