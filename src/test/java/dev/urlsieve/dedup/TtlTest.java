package dev.urlsieve.dedup;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UndoLog;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.ManualClock;
import dev.urlsieve.testing.Statistics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TtlTest {
    private final ManualClock clock = new ManualClock();
    private final Resources resources = Filters.resources(clock);

    @Test
    void aUrlIsNewAgainAfterOneToOneAndAQuarterTtlsHoweverOftenItIsSeen() {
        DedupFilter filter = filter("{'expectedInsertions': 200, 'falsePositiveRate': 1e-9, 'ttl': '100s'}", 1);
        List<String> urls = numbered("ttl", 0, 300);
        Long[] addedAt = new Long[urls.size()];
        Random random = new Random(1);
        for (int step = 0; step < 60_000; step++) {
            clock.advance(Duration.ofMillis(random.nextInt(400)));
            int url = random.nextInt(urls.size());
            long age = addedAt[url] == null ? Long.MAX_VALUE : clock.millis() - addedAt[url];
            boolean removing = random.nextInt(10) == 0;
            boolean wasPresent = removing
                    ? filter.remove(Batches.of(urls.get(url))).yes() == 1
                    : filter.add(Batches.of(urls.get(url))).no() == 1;

            assertThat(age).isBetween(wasPresent ? 0 : 100_000L, wasPresent ? 125_000L : Long.MAX_VALUE);
            if (removing || !wasPresent) {
                addedAt[url] = removing ? null : clock.millis();
            }
        }
    }

    @Test
    void aSteadyStreamKeepsItsErrorAndMemoryLevel() {
        DedupFilter filter = filter("{'expectedInsertions': 400000, 'falsePositiveRate': 0.001, 'ttl': '400s'}", 1);
        GeneratedUrls urls = new GeneratedUrls(1_000, 1);
        long expectedBytes = Lifetime.of(filter.settings()).expectedBytes();
        for (int second = 0; second < 2_000; second++) {
            clock.advance(Duration.ofSeconds(1));
            filter.add(urls.batch(second));
            assertThat(filter.stats().memoryBytes()).isLessThanOrEqualTo(expectedBytes);
        }

        long falsePositives = IntStream.range(10_000, 12_000)
                .mapToLong(page -> filter.check(urls.batch(page)).yes())
                .sum();
        assertThat(filter.stats().layers()).hasSize(5);
        assertThat(filter.stats().theoreticalFalsePositiveRate()).isLessThan(0.00125);
        Statistics.assertRate(falsePositives, 2_000_000, filter.stats().theoreticalFalsePositiveRate());

        clock.advance(Duration.ofSeconds(500));
        assertThat(symbols(filter.check(urls.batch(1_999)))).doesNotContain("1");
        assertThat(filter.stats().insertions()).isZero();
        assertThat(filter.sample(10)).isEmpty();
        assertThat(resources.filterMemory().usedBytes()).isLessThan(expectedBytes * 2);
    }

    @Test
    void theSampleIsUniformOverGenerationsOfDifferentSizes() {
        List<String> urls = numbered("sample", 0, 100);
        long[] counts = new long[urls.size()];
        for (int seed = 0; seed < 2_000; seed++) {
            DedupFilter filter = filter("{'expectedInsertions': 400, 'sampleSize': 10, 'ttl': '4s'}", seed);
            filter.add(Batches.of(numbered("expired", 0, 50)));
            clock.advance(Duration.ofSeconds(2));
            filter.add(Batches.of(urls.subList(0, 90)));
            clock.advance(Duration.ofSeconds(3));
            filter.add(Batches.of(urls.subList(90, 100)));
            filter.sample(5).forEach(url -> counts[urls.indexOf(url)]++);
        }
        Statistics.assertUniform(counts);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void howeverFarTheClockGoesBackNoUrlEndsEarlyAndTheStateCanBeRead(boolean isShard) throws IOException {
        FilterSettings settings =
                Filters.settings("{'expectedInsertions': 1000, 'falsePositiveRate': 1e-9, 'ttl': '100s'}");
        ShardSpec spec = isShard ? ShardSpec.shard(settings, 0) : ShardSpec.whole(settings);
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            DedupState state = new DedupState(spec, resources);
            DedupKeys keys = new DedupKeys(new FilterDefinition(settings, round));
            long now = clock.millis();
            for (int step = 0; step < 100; step++) {
                // Each step is 5 seconds, whatever the clock says.
                now += 5_000 - (step == 30 ? random.nextInt(600_000) : 0);
                state.add(
                        keys.hash(Batches.of(numbered("a", step, step + 1))).keys(),
                        key -> "",
                        null,
                        null,
                        now,
                        new UndoLog());
                byte[] snapshot = Records.encode(0, state.freeze(true));
                if (step == 30 || random.nextInt(10) == 0) {
                    state.close();
                    state = new DedupState(spec, resources);
                    state.read(Records.open(snapshot), now);
                }
                assertThat(state.check(
                                keys.hash(Batches.of(numbered("a", Math.max(0, step - 19), step + 1)))
                                        .keys(),
                                now))
                        .doesNotContain(false);
            }
            state.close();
        }
    }

    private DedupFilter filter(String json, long seed) {
        FilterSettings settings = Filters.settings(json);
        return Filters.dedup(settings, seed, resources);
    }
}
