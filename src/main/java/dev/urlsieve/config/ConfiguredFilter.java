package dev.urlsieve.config;

import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.subscription.FeedSettings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The fields of a {@link FilterRequest}, and the feeds, which may be files. */
public record ConfiguredFilter(
        @Nullable String kind,
        @Nullable Long expectedInsertions,
        @Nullable Double falsePositiveRate,
        @Nullable Integer sampleSize,
        @Nullable String normalize,
        @Nullable Boolean sortQuery,
        @Nullable Boolean keepFragment,
        @Nullable List<String> dropParams,
        @Nullable String ttl,
        @Nullable Integer maxAttempts,
        @DefaultValue Map<String, FeedSettings> feeds) {

    boolean saysOnly(@Nullable String someKind) {
        return someKind != null
                && equals(
                        new ConfiguredFilter(someKind, null, null, null, null, null, null, null, null, null, Map.of()));
    }

    FilterRequest request() {
        return new FilterRequest(
                kind,
                expectedInsertions,
                falsePositiveRate,
                sampleSize,
                normalize,
                sortQuery,
                keepFragment,
                dropParams,
                ttl,
                null,
                maxAttempts);
    }
}
