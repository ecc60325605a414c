package dev.urlsieve.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.apache.commons.math3.stat.inference.ChiSquareTest;

public final class Statistics {
    private Statistics() {}

    /** Within four standard errors of the rate, on enough trials for that to mean something. */
    public static void assertRate(long hits, long trials, double rate) {
        double expected = trials * rate;
        assertThat(expected).as("expected hits").isGreaterThan(50);
        assertThat((double) hits)
                .as("hits in %d trials at %s", trials, rate)
                .isCloseTo(expected, within(4 * Math.sqrt(expected)));
    }

    public static void assertUniform(long[] counts) {
        double[] expected = new double[counts.length];
        Arrays.fill(expected, Arrays.stream(counts).average().orElseThrow());
        assertThat(new ChiSquareTest().chiSquareTest(expected, counts))
                .as("chi-squared p-value")
                .isGreaterThan(0.001);
    }
}
