package dev.urlsieve.dedup;

import static dev.urlsieve.testing.Statistics.assertRate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.urlsieve.bloom.Sizing;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccuracyTest {
    private static final int PAGE = 1_000;
    private static final int NEVER_ADDED = 1 << 30;

    private final GeneratedUrls urls = new GeneratedUrls(PAGE, 1);

    @ParameterizedTest
    @ValueSource(doubles = {1e-2, 1e-3, 1e-5})
    void generatedUrlsKeepToTheFormula(double rate) {
        int expected = 1_000_000;
        DedupFilter filter = Filters.dedup(Filters.sized(expected, rate), 1);
        IntStream.range(0, expected / PAGE).forEach(page -> filter.add(urls.batch(page)));

        assertThat(present(filter, 0, expected / PAGE)).isEqualTo(expected);
        FilterStats stats = filter.stats();
        double formula = Sizing.of(expected, rate).falsePositiveRate(stats.insertions());
        assertThat(stats.layers()).hasSize(1);
        assertThat(stats.theoreticalFalsePositiveRate()).isEqualTo(formula);
        assertThat(stats.estimatedFalsePositiveRate()).isCloseTo(formula, withinPercentage(2));
        int pages = (int) Math.max(1_000, 300 / rate / PAGE);
        report("generated", present(filter, NEVER_ADDED, pages), (long) pages * PAGE, formula);
    }

    @ParameterizedTest
    @CsvSource({"1e-2, 200", "1e-3, 1000", "1e-5, 30000"})
    void tinyFiltersKeepToTheFormulaOnAverage(double rate, int filters) {
        FilterSettings settings =
                Filters.settings("{'expectedInsertions': 100, 'falsePositiveRate': " + rate + ", 'sampleSize': 0}");
        UrlBatch members = new GeneratedUrls(100, 2).batch(0);
        long falsePositives = 0;
        for (int seed = 0; seed < filters; seed++) {
            DedupFilter filter = Filters.dedup(settings, seed);
            filter.add(members);
            assertThat(filter.check(members).yes()).isEqualTo(100);
            falsePositives += present(filter, NEVER_ADDED, 1);
        }
        report(
                "n = 100",
                falsePositives,
                (long) filters * PAGE,
                Sizing.of(100, rate).falsePositiveRate(100));
    }

    /** Alternate lines go in and stay out, so the two halves share their long prefixes. */
    @Tag(TestFiles.PUBLIC_DATA)
    @ParameterizedTest
    @CsvSource({"1e-2, 2", "1e-3, 20", "1e-5, 200"})
    void realUrlsKeepToTheFormula(double rate, int seeds) throws IOException {
        List<String> keys = distinctKeys("urls/eot2024-sitemaps.txt", "urls/eot2024-nominated-seeds.txt");
        UrlBatch members = everyOther(keys, 0);
        UrlBatch others = everyOther(keys, 1);
        long falsePositives = 0;
        double formula = 0;
        for (int seed = 0; seed < seeds; seed++) {
            DedupFilter filter = Filters.dedup(Filters.sized(members.size(), rate), seed);
            filter.add(members);
            assertThat(filter.check(members).yes()).isEqualTo(members.size());
            falsePositives += filter.check(others).yes();
            formula += filter.stats().theoreticalFalsePositiveRate() / seeds;
        }
        report("real", falsePositives, (long) seeds * others.size(), formula);
    }

    private long present(DedupFilter filter, int firstPage, int pages) {
        return IntStream.range(firstPage, firstPage + pages)
                .mapToLong(page -> filter.check(urls.batch(page)).yes())
                .sum();
    }

    private static void report(String what, long falsePositives, long probes, double formula) {
        System.out.printf(
                "%s: %.3e measured in %d probes, %.3e by the formula%n",
                what, (double) falsePositives / probes, probes, formula);
        assertRate(falsePositives, probes, formula);
    }

    private static List<String> distinctKeys(String... files) throws IOException {
        DedupFilter filter =
                Filters.dedup(Filters.settings("{'expectedInsertions': 200000, 'falsePositiveRate': 1e-12}"), 0);
        List<String> keys = new ArrayList<>();
        for (String file : files) {
            List<String> lines = Files.readAllLines(TestFiles.publicData(file));
            String isNew = Batches.symbols(filter.add(Batches.of(lines)));
            IntStream.range(0, lines.size()).filter(i -> isNew.charAt(i) == '1').forEach(i -> keys.add(lines.get(i)));
        }
        return keys;
    }

    private static UrlBatch everyOther(List<String> keys, int first) {
        return Batches.of(IntStream.iterate(first, i -> i < keys.size(), i -> i + 2)
                .mapToObj(keys::get)
                .toList());
    }
}
