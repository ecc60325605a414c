package dev.urlsieve.blacklist.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Globs;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternIndexTest {
    private final Random random = new Random(3);

    @Test
    void aGlobMatchesAsAdblocksRegularExpressionDoes() throws InvalidUrlException {
        int matched = 0;
        for (int round = 0; round < 20_000; round++) {
            String glob = pick("", "||a") + text(4, "a", "b", ".", "/", "*", "^", "?") + pick("^", "*", "|");
            CanonicalUrl url = url();
            boolean expected = UrlText.of(url).spellings().stream()
                    .map(text -> "http://" + text)
                    .anyMatch(Globs.asRegex(glob).asPredicate());
            assertThat(UrlPattern.compile(glob, false).matches(UrlText.of(url)))
                    .as("%s on %s", glob, url)
                    .isEqualTo(expected);
            matched += expected ? 1 : 0;
        }
        assertThat(matched).isBetween(2_000, 18_000);
    }

    @Test
    void findsEveryPatternThatMatchesAndFewOthers() throws InvalidUrlException {
        List<UrlPattern> patterns = new ArrayList<>();
        while (patterns.size() < 1_500) {
            try {
                patterns.add(
                        random.nextBoolean()
                                ? UrlPattern.compile(
                                        pick("", "", "||", "|http://", "p://")
                                                + text(10, "a", "b", "ab", "c", ".", "/", "?", "^", "*") + "a",
                                        false)
                                : UrlPattern.compile(regex(2), true));
            } catch (InvalidUrlException refused) {
                // It matches the empty string.
            }
        }
        patterns.removeIf(UrlPattern::isUnindexed);
        PatternIndex index = new PatternIndex();
        Lists.partition(patterns, 100).forEach(index::add);
        long found = 0;
        long matched = 0;
        for (int round = 0; round < 600; round++) {
            CanonicalUrl url = url();
            UrlText text = UrlText.of(url);
            Set<UrlPattern> candidates = new HashSet<>();
            index.search(url, true, candidates);
            List<String> matching = patterns.stream()
                    .filter(it -> it.matches(text))
                    .map(it -> it.text)
                    .toList();
            assertThat(candidates.stream().map(it -> it.text).toList())
                    .as("%s", url)
                    .containsAll(matching);
            found += candidates.size();
            matched += matching.size();
        }
        assertThat(matched).isGreaterThan(1_000);
        assertThat(found).isLessThan(600L * patterns.size() / 4);
    }

    @Test
    void patternsThatShareAllButANumberAreToldApart() throws InvalidUrlException {
        List<UrlPattern> patterns = new ArrayList<>();
        for (int i = 0; i < 50_000; i++) {
            patterns.add(UrlPattern.compile("||files.example/downloads/" + i + "/setup.exe^", false));
        }
        PatternIndex index = new PatternIndex();
        index.add(patterns);
        Set<UrlPattern> candidates = new HashSet<>();
        index.search(read("https://files.example/downloads/31415/setup.exe"), true, candidates);
        assertThat(candidates).contains(patterns.get(31_415)).hasSizeLessThan(30);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            ((a{999}){999}){999} => repeats written out
            a(?=b) => RE2
            (a)\\1 => RE2
            a* => empty string
            a|b| => empty string
            """)
    void aRegularExpressionIsRefusedWithTheCause(String regex, String cause) {
        assertThatThrownBy(() -> UrlPattern.compile(regex, true)).hasMessageContaining(cause);
    }

    @Test
    void aRangeIsFoundByEveryAddressInItAndNoOther() throws InvalidUrlException {
        RangeIndex index = new RangeIndex();
        Map<AddressRange, Range<Integer>> ranges = new HashMap<>();
        for (int i = 0; i < 200; i++) {
            int first = random.nextInt(1_000);
            int last = first + random.nextInt(1 << random.nextInt(8));
            AddressRange range = AddressRange.parse(address(first) + "-" + address(last));
            assertThat(AddressRange.parse(range.toString())).isEqualTo(range);
            ranges.put(range, Range.closed(first, last));
            index.add(range);
        }
        index.add(AddressRange.parse("::/16"));
        for (int number = 0; number < 1_200; number++) {
            int wanted = number;
            assertThat(index.holding(address(number)))
                    .containsExactlyInAnyOrderElementsOf(
                            Maps.filterValues(ranges, it -> it.contains(wanted)).keySet());
        }
    }

    private String regex(int depth) {
        return Stream.generate(() -> (depth > 0 && random.nextInt(5) == 0
                                ? pick("(", "(?:") + regex(depth - 1) + pick("|" + regex(depth - 1), "") + ")"
                                : pick("a", "b", "ab", "BA", "c", "\\.", "\\/", "[ab]", "[^]a]", "\\x61", "\\w", "."))
                        + pick("", "", "", "", "", "", "", "?", "*", "+", "{2}", "{0,2}", "+?"))
                .limit(random.nextInt(2, 6))
                .collect(Collectors.joining());
    }

    private CanonicalUrl url() throws InvalidUrlException {
        return read("http://" + pick("a", "b", "ab") + text(3, "a", ".a", ".b") + ".a/"
                + text(12, "a", "b", "AB", "c", "/a", "a.", "?a"));
    }

    private static CanonicalUrl read(String url) throws InvalidUrlException {
        return Batches.of(url).read(0, new CanonicalUrlReader());
    }

    private static String address(int number) {
        return "10.0." + number / 256 + "." + number % 256;
    }

    private String text(int most, String... pieces) {
        return Stream.generate(() -> pick(pieces))
                .limit(random.nextInt(1, most + 1))
                .collect(Collectors.joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
