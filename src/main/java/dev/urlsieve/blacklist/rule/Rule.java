package dev.urlsieve.blacklist.rule;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A rule as callers see it. */
public record Rule(
        String pattern,
        Scope scope,
        Action action,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean important,
        String source,
        @Nullable String reason,
        @Nullable Instant expiresAt) {}
