package dev.urlsieve.bloom;

import java.io.Serializable;

/** One layer's m, k and n, and what follows from them. */
public record LayerStats(
        long bits,
        int hashFunctions,
        long insertions,
        long setBits,
        double theoreticalFalsePositiveRate,
        double estimatedFalsePositiveRate,
        long memoryBytes)
        implements Serializable {}
