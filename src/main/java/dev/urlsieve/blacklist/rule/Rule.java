package dev.urlsieve.blacklist.rule;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A rule as callers see it. One that is in several categories is shown once for each.
 *
 * @param mode null unless its source is monitored
 * @param createdBy the name of the key that added a manual rule
 */
public record Rule(
        String pattern,
        Scope scope,
        Action action,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean important,
        String source,
        @Nullable String reason,
        @Nullable Instant expiresAt,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String category,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Mode mode,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant createdAt,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String createdBy)
        implements Serializable {}
