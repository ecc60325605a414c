package dev.urlsieve.filter;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a create request or of a configured filter, as given. {@link FilterSettings} checks them. */
public record FilterRequest(
        @Nullable String kind,
        @Nullable Long expectedInsertions,
        @Nullable Double falsePositiveRate,
        @Nullable Integer sampleSize,
        @Nullable String normalize,
        @Nullable Boolean sortQuery,
        @Nullable Boolean keepFragment,
        @Nullable List<String> dropParams,
        @Nullable String ttl,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer expansion,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer maxAttempts)
        implements Serializable {

    public static FilterRequest sized(
            @Nullable String kind,
            @Nullable Long expectedInsertions,
            @Nullable Double falsePositiveRate,
            @Nullable String ttl) {
        return new FilterRequest(
                kind, expectedInsertions, falsePositiveRate, null, null, null, null, null, ttl, null, null);
    }
}
