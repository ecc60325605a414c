package dev.urlsieve.dedup;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.Statistics;
import dev.urlsieve.testing.Threads;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DedupFilterTest {
    @Test
    void eightThreadsGetExactlyOneNewForEachUrl() throws Exception {
        List<String> urls = numbered("race", 0, 400_000);
        DedupFilter filter = Filters.dedup(Filters.sized(urls.size(), 1e-9), 1);

        List<String> answers = Threads.together(
                8,
                thread -> Lists.partition(urls, 1 + 97 * thread).stream()
                        .map(batch -> symbols(filter.add(Batches.of(batch))))
                        .collect(Collectors.joining()));

        assertThat(IntStream.range(0, urls.size())
                        .mapToLong(url -> answers.stream()
                                .filter(it -> it.charAt(url) == '1')
                                .count())
                        .distinct())
                .containsExactly(1L);
        assertThat(filter.stats().insertions()).isEqualTo(urls.size());
    }

    @Test
    void repeatsAndInvalidItemsKeepTheirPlaces() {
        DedupFilter filter = Filters.dedup(Filters.sized(100, 1e-6), 1);

        assertThat(symbols(filter.add(Batches.of("a.example/1", "", "HTTP://A.example/1#x", "word", "a.example/2"))))
                .isEqualTo("1-0-1");
        assertThat(symbols(filter.check(Batches.of("word", "a.example/3", "a.example/2"))))
                .isEqualTo("-01");
    }

    @Test
    void opaqueKeysAreTakenByteForByte() {
        DedupFilter filter = Filters.dedup(Filters.settings("{'expectedInsertions': 100, 'normalize': 'none'}"), 1);

        assertThat(symbols(filter.add(Batches.of("ab", "AB", " ab", "ab", "")))).isEqualTo("1110-");
    }

    @Test
    void theSampleIsUniformOverDistinctUrlsHoweverOftenTheyCome() {
        FilterSettings settings = Filters.settings("{'expectedInsertions': 200, 'sampleSize': 10}");
        List<String> urls = numbered("sample", 0, 200);
        long[] counts = new long[urls.size()];
        for (int seed = 0; seed < 2_000; seed++) {
            DedupFilter filter = Filters.dedup(settings, seed);
            filter.add(Batches.of(urls.subList(0, 20)));
            filter.add(Batches.of(urls));
            filter.add(Batches.of(urls.subList(0, 20)));
            filter.sample(10).forEach(url -> counts[urls.indexOf(url)]++);
        }
        Statistics.assertUniform(counts);
    }

    @Test
    void theSampleHoldsNoPasswords() {
        DedupFilter filter = Filters.dedup(Filters.sized(100, 1e-6), 1);
        filter.add(Batches.of("https://user:secret@a.example/x", "https://user:other@a.example/x"));

        assertThat(filter.sample(10)).containsExactly("https://a.example/x");
    }
}
