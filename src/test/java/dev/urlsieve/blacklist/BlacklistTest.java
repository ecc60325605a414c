package dev.urlsieve.blacklist;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.blacklist.index.Candidates;
import dev.urlsieve.blacklist.index.RuleIndex;
import dev.urlsieve.blacklist.match.Check;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.Threads;
import dev.urlsieve.url.CanonicalUrlReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlacklistTest {
    private TestStore test;

    @BeforeEach
    void create(@TempDir Path root) throws IOException {
        test = new TestStore(root);
        test.create("b", "{'kind': 'blacklist', 'expectedInsertions': 1000, 'falsePositiveRate': 0.2}");
    }

    @AfterEach
    void closesWithoutALeak() throws IOException {
        test.close();
        assertThat(test.resources.filterMemory().usedBytes()).isZero();
    }

    @Test
    void anOverfullLooseFilterBlocksNoCleanUrlAndEveryListedOne() {
        GeneratedUrls urls = new GeneratedUrls(1_000, 1);
        IntStream.range(0, 50).forEach(page -> blacklist().add(urls.batch(page)));
        assertThat(blacklist().stats().layers()).hasSizeGreaterThan(1);

        for (int pass = 0; pass < 2; pass++) {
            assertThat(IntStream.range(0, 50))
                    .allMatch(page -> blacklist().check(urls.batch(page)).no() == 0);
            assertThat(IntStream.range(50, 1_050))
                    .allMatch(page -> blacklist().check(urls.batch(page)).yes() == 0);
            test.upkeep();
            assertThat(blacklist().stats().layers()).hasSize(1);
        }
    }

    @Test
    void aCheckDuringReplacesAndRebuildsSeesOneWholeEdition() throws Exception {
        int size = 3_000;
        UrlBatch urls = Batches.of(Stream.of("even", "odd", "both")
                .flatMap(it -> numbered(it, 0, size).stream())
                .toList());
        blacklist().sources().replace("feed", feed(size, "even", "both"), Loading.upload(null, Mode.ENFORCE));
        AtomicBoolean done = new AtomicBoolean();
        Set<String> answers = ConcurrentHashMap.newKeySet();

        Threads.together(4, thread -> {
            for (int round = 1; !done.get(); round++) {
                if (thread == 0) {
                    blacklist()
                            .sources()
                            .replace(
                                    "feed",
                                    feed(size, round % 2 == 0 ? "even" : "odd", "both"),
                                    Loading.upload(null, Mode.ENFORCE));
                    done.set(round == 1_000 || (round >= 25 && answers.size() > 1));
                } else if (thread == 1) {
                    test.upkeep();
                } else if (thread == 2) {
                    UrlBatch manual = Batches.of(numbered("manual", round, round + 5));
                    blacklist().add(manual);
                    assertThat(blacklist().check(manual).no()).isZero();
                } else {
                    answers.add(symbols(blacklist().check(urls))
                            .replace("1".repeat(size), "Y")
                            .replace("0".repeat(size), "N"));
                }
            }
            return null;
        });

        assertThat(answers).containsOnly("YNY", "NYY");
    }

    @Test
    void aRefusedFeedChangesNothingAcrossARestartToo() throws IOException {
        blacklist().sources().replace("feed", feed(2, "old"), Loading.upload(null, Mode.ENFORCE));
        Feed cutOff = sink -> {
            feed(20_000, "new").readInto(sink);
            throw Refusal.invalid("cut off");
        };

        assertThatThrownBy(() -> blacklist().sources().replace("feed", cutOff, Loading.upload(null, Mode.ENFORCE)))
                .hasMessage("cut off");
        assertThatThrownBy(() -> blacklist().importRules(cutOff, RuleOptions.DEFAULTS))
                .hasMessage("cut off");
        test.reopen();
        blacklist().sources().replace("other", feed(1, "other"), Loading.upload(null, Mode.ENFORCE));
        test.upkeep();

        assertThat(check("old.example/1", "new.example/1", "other.example/0")).isEqualTo("101");
        assertThat(blacklist().stats().insertions()).isEqualTo(3);
    }

    @Test
    void aRuleExpiresUnlessRenewedAndAnIdempotencyKeyOutlivesARestart() throws IOException {
        RuleOptions hour = RuleOptions.of(Map.of("ttl", "1h", "reason", "spam"));
        assertThat(symbols(blacklist()
                        .add(Batches.of("a.example", "b.example"), hour, "key")
                        .answers()))
                .isEqualTo("11");
        test.reopen();
        assertThat(symbols(blacklist()
                        .add(Batches.of("a.example", "b.example"), hour, "key")
                        .answers()))
                .isEqualTo("11");
        assertThatThrownBy(() -> blacklist().add(Batches.of("a.example", "b.example"), "key"))
                .hasMessageContaining("another body");
        assertThat(symbols(blacklist().add(Batches.of("b.example")))).isEqualTo("0");

        test.clock.advance(Duration.ofHours(1));

        assertThat(check("a.example", "b.example")).isEqualTo("01");
        assertThat(blacklist().sample(10)).containsExactly("b.example");
        test.upkeep();
        assertThat(blacklist().stats().insertions()).isEqualTo(1);
        assertThat(blacklist()
                        .check(Batches.of("b.example"), new Check(Check.Detail.RULE))
                        .rules()
                        .get(0)
                        .reason())
                .isEqualTo("spam");
    }

    @Test
    void theSampleIsUniformOverBlockRules() {
        blacklist().sources().replace("one", feed(30, "a"), Loading.upload(null, Mode.ENFORCE));
        blacklist().sources().replace("two", feed(50, "a"), Loading.upload(null, Mode.ENFORCE));
        blacklist().add(Batches.of("allowed.example"), RuleOptions.of(Map.of("action", "allow")), null);
        long[] counts = new long[50];
        for (int draw = 0; draw < 1_000; draw++) {
            blacklist().sample(5).forEach(url -> counts[Integer.parseInt(url.replace("http://a.example/", ""))]++);
        }
        // Draws aren't seeded, so this bound is one that chance passes once in billions.
        assertThat(Arrays.stream(counts)).allMatch(count -> count > 35 && count < 180);
    }

    @Test
    void aForcedRuleCoversAWholeTopLevelDomainAndAHostMayHaveOneLabel() {
        blacklist().add(Batches.of("http://intranet/x", "[::1]"));
        assertThat(check("http://intranet/x", "http://[::1]/", "a.b.zip")).isEqualTo("110");

        blacklist().add(Batches.of("zip"), RuleOptions.of(Map.of("force", "true")), null);
        assertThat(check("a.b.zip", "http://zip/", "zip.example")).isEqualTo("110");
    }

    /** The number of look-ups, and so the bytes hashed for each byte of the URL, doesn't grow with its length. */
    @Test
    void thousandsOfLabelsSegmentsOrNestedEscapesMakeNoMoreCandidates() throws Exception {
        String deepHost = "a.".repeat(61) + "bad.example";
        blacklist().add(Batches.of(deepHost, "b.example" + "/a".repeat(63), "http://c.example/A"));
        List<String> urls = List.of(
                "http://" + "a.".repeat(15_000) + "bad.example/",
                "http://b.example" + "/a".repeat(15_000),
                "http://c.example/%" + "25".repeat(15_000) + "41",
                "http://b.example" + "/a".repeat(62));

        assertThat(symbols(blacklist().check(Batches.of(urls)))).isEqualTo("1110");

        RuleIndex index = new RuleIndex(
                new FilterDefinition(blacklist().settings(), 1),
                1_000,
                0,
                Filters.resources(test.clock).filterMemory());
        for (int depth = 1; depth <= Target.MAX_DEPTH; depth++) {
            index.add(List.of(
                    ManualRules.key(new Target(Scope.PREFIX, "x" + "/x".repeat(depth)), Tier.BLOCK),
                    ManualRules.key(new Target(Scope.DOMAIN, "x" + ".x".repeat(depth - 1)), Tier.BLOCK)));
        }
        Candidates candidates = new Candidates(index, 1);
        candidates.addFor(
                0,
                Batches.of("http://" + "a.".repeat(7_000) + "a" + "/a".repeat(7_000))
                        .read(0, new CanonicalUrlReader()),
                -1L);
        assertThat(candidates.keys.size()).isEqualTo(2 * Target.MAX_DEPTH);
    }

    private RuleSet blacklist() {
        return (RuleSet) test.get("b");
    }

    private String check(String... urls) {
        return symbols(blacklist().check(Batches.of(urls)));
    }

    private static Feed feed(int size, String... hosts) {
        return sink -> Stream.of(hosts)
                .forEach(host -> IntStream.range(0, size)
                        .forEach(i -> sink.add(new Target(Scope.URL, host + ".example/" + i), Tier.BLOCK)));
    }
}
