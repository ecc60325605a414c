package dev.urlsieve.dedup;

import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Ttl;

/**
 * How a filter's URLs are split into generations, each a Bloom filter that is dropped whole. With a ttl, each takes
 * new URLs for a quarter of it and then lives for all of it, so five can be live, each with a fifth of the error.
 *
 * @param plan for one generation
 */
public record Lifetime(GrowthPlan plan, int generations, long openMillis, long liveMillis) {
    private static final int SPANS_PER_TTL = 4;

    public static Lifetime of(FilterSettings settings) {
        long expected = settings.expectedInsertions();
        double rate = settings.falsePositiveRate();
        Ttl ttl = settings.ttl();
        if (ttl == null) {
            return new Lifetime(new GrowthPlan(expected, rate), 1, Long.MAX_VALUE, Long.MAX_VALUE);
        }
        int generations = SPANS_PER_TTL + 1;
        long span = (ttl.millis() - 1) / SPANS_PER_TTL + 1;
        GrowthPlan plan = new GrowthPlan((expected - 1) / SPANS_PER_TTL + 1, rate / generations);
        return new Lifetime(plan, generations, span, span + ttl.millis());
    }

    public int shards() {
        return plan.layer(0).shards();
    }

    /** With every generation at its expected count. */
    public long expectedBytes() {
        return plan.layer(0).bytes() * generations;
    }

    /** With every generation at its expected count. */
    public double expectedFalsePositiveRate() {
        double each = plan.layer(0).sizing().falsePositiveRate(plan.expectedKeys());
        return generations == 1 ? each : -Math.expm1(generations * Math.log1p(-each));
    }
}
