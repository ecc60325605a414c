package dev.urlsieve.dedup;

import dev.urlsieve.bloom.Sizing;
import dev.urlsieve.filter.FilterSettings;

/** What a filter with these settings would take, and its error once it holds its expected count. */
public record SizeEstimate(long bits, int hashFunctions, long memoryBytes, double theoreticalFalsePositiveRate) {
    public static SizeEstimate of(FilterSettings settings) {
        Sizing sizing = Sizing.of(settings.expectedInsertions(), settings.falsePositiveRate());
        Lifetime lifetime = Lifetime.of(settings);
        return new SizeEstimate(
                sizing.bits(), sizing.hashFunctions(), lifetime.expectedBytes(), lifetime.expectedFalsePositiveRate());
    }
}
