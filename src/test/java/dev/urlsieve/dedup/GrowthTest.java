package dev.urlsieve.dedup;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.LayerShape;
import dev.urlsieve.bloom.Sizing;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.ManualClock;
import dev.urlsieve.testing.Statistics;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthTest {
    private static final int PAGE = 1_000;

    @ParameterizedTest
    @CsvSource({"300000, 10", "50000, 100"})
    void farPastNTheErrorAndMemoryStayBounded(int expected, int times) {
        GeneratedUrls urls = new GeneratedUrls(PAGE, 1);
        DedupFilter filter = Filters.dedup(Filters.sized(expected, 0.001), 1);
        int pages = expected * times / PAGE;
        IntStream.range(0, pages).forEach(page -> filter.add(urls.batch(page)));

        assertThat(IntStream.range(0, pages))
                .allMatch(page -> filter.check(urls.batch(page)).no() == 0);
        long probes = 10_000_000;
        long falsePositives = IntStream.range(pages, pages + (int) (probes / PAGE))
                .mapToLong(page -> filter.check(urls.batch(page)).yes())
                .sum();
        FilterStats stats = filter.stats();
        assertThat((double) falsePositives / probes).isLessThanOrEqualTo(0.00125);
        Statistics.assertRate(falsePositives, probes, stats.theoreticalFalsePositiveRate());
        assertThat(stats.memoryBytes() * 8.0 / expected / times).isLessThanOrEqualTo(36);
    }

    /** Memory is at its worst just after a layer is added, and the error just before. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 1e-6, 1e-12})
    void theBoundsHoldAtEverySizeUpToAHundredTimesN(double rate) {
        for (long expected : new long[] {1_000, 1_000_000, 1_000_000_000}) {
            GrowthPlan plan = new GrowthPlan(expected, rate);
            double formulaBitsPerUrl = (double) Sizing.of(expected, rate).bits() / expected;
            double keys = 0;
            double bits = 0;
            double error = 0;
            for (int depth = 0; keys < 100.0 * expected; depth++) {
                LayerShape layer = plan.layer(depth);
                bits += layer.sizing().bits();
                assertThat(bits / Math.max(keys, (double) expected)).isLessThanOrEqualTo(2.5 * formulaBitsPerUrl);
                keys += layer.keysPerShard() * layer.shards();
                error += layer.sizing().falsePositiveRate(layer.keysPerShard() * layer.shards());
            }
            assertThat(error).isLessThan(1.25 * rate);
        }
    }

    @Test
    void repeatsDoNotMakeAFilterGrow() {
        DedupFilter filter = Filters.dedup(Filters.sized(100, 1e-6), 1);
        filter.add(Batches.of(numbered("a", 0, 99)));
        filter.add(Batches.of(numbered("a", 0, 99)));
        filter.add(Batches.of(Collections.nCopies(1_000, "b.example")));

        assertThat(filter.stats().layers()).hasSize(1);
    }

    @Test
    void aFilterThatCannotGrowRefusesNewUrlsWholeAndStillAnswers() {
        MemoryBudget tight = new MemoryBudget(8_000, 0.5);
        DedupFilter filter = Filters.dedup(
                Filters.sized(1_000, 1e-6), 1, new Resources(tight, tight, new LookupCache(0), new ManualClock()));
        filter.add(Batches.of(numbered("a", 0, 900)));

        assertThatThrownBy(() -> filter.add(Batches.of(numbered("a", 800, 1_200))))
                .isInstanceOfSatisfying(
                        Refusal.class, it -> assertThat(it.kind()).isEqualTo(Refusal.Kind.NO_SPACE));
        assertThatThrownBy(() -> filter.remove(Batches.of(numbered("a", 0, 900))))
                .hasMessageContaining("-Xmx");

        assertThat(symbols(filter.check(Batches.of(numbered("a", 0, 1_200)))))
                .isEqualTo("1".repeat(900) + "0".repeat(300));
        assertThat(filter.add(Batches.of(numbered("a", 0, 900))).no()).isEqualTo(900);
        filter.close();
        assertThat(tight.usedBytes()).isZero();
    }
}
