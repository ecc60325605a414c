package dev.urlsieve.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings that decide a filter's size. */
final class SizeFlags {
    @Option(names = "--kind", description = "dedup or blacklist")
    @Nullable
    String kind;

    @Option(
            names = {"-n", "--expected-insertions"},
            paramLabel = "N",
            description = "How many URLs it is to hold")
    @Nullable
    Long expectedInsertions;

    @Option(
            names = {"-p", "--false-positive-rate"},
            paramLabel = "P",
            description = "How often it may call a new URL seen")
    @Nullable
    Double falsePositiveRate;

    @Option(names = "--ttl", description = "After how long a URL is new again, such as 7d")
    @Nullable
    String ttl;
}
