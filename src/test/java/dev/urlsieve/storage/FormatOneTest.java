package dev.urlsieve.storage;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.match.Check;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must open these files of format 1. Never write them anew. */
class FormatOneTest {
    @TempDir
    Path root;

    private TestStore test;

    @BeforeEach
    void openACopy() throws IOException {
        PathUtils.copyDirectory(TestFiles.resource("format-1/data"), root);
        test = new TestStore(root);
        assertThat(test.store.unavailable()).isEmpty();
    }

    @AfterEach
    void close() throws IOException {
        test.close();
    }

    /** URLs 0 to 499 were added and 0 removed before its snapshot; 500 to 999 added and 1 removed after. */
    @Test
    void aGrownFilterAndItsBackup() {
        UrlFilter restored = test.restore("copy", TestFiles.bytes(TestFiles.resource("format-1/grown.urlsieve")));

        for (UrlFilter filter : List.of(test.get("grown"), restored)) {
            assertThat(filter.settings())
                    .isEqualTo(
                            Filters.settings("{'expectedInsertions': 100, 'sampleSize': 5, 'dropParams': ['utm_*']}"));
            assertThat(symbols(filter.check(Batches.of(numbered("a", 0, 1_010)))))
                    .isEqualTo("00" + "1".repeat(998) + "0".repeat(10));
            assertThat(filter.stats().insertions()).isEqualTo(998);
            assertThat(filter.sample(10)).hasSize(5).isSubsetOf(numbered("a", 2, 1_000));
        }
        assertThat(test.get("grown")
                        .add(Batches.of(numbered("a", 0, 500)), "in the snapshot")
                        .yes())
                .isEqualTo(500);
        assertThat(test.get("grown")
                        .add(Batches.of(numbered("a", 500, 1_000)), "in the journal")
                        .yes())
                .isEqualTo(500);
    }

    @Test
    void aShardedFilterOfOpaqueKeys() {
        assertThat(symbols(test.get("sharded").check(Batches.of(numbered("a", 0, 101)))))
                .isEqualTo("1".repeat(100) + "0");
    }

    /** A feed has one rule of each tier, and the manual rules one of each scope. */
    @Test
    void aBlacklistAndItsBackup() {
        UrlFilter restored = test.restore("copy", TestFiles.bytes(TestFiles.resource("format-1/rules.urlsieve")));

        for (UrlFilter filter : List.of(test.get("rules"), restored)) {
            RuleSet blacklist = (RuleSet) filter;
            assertThat(blacklist
                            .rules(new RulePage.Query("", null, false, null, 100))
                            .rules())
                    .map(rule -> rule.source() + " " + rule.action() + " " + rule.scope() + " " + rule.pattern())
                    .containsExactly(
                            "manual block url http://url.example/a",
                            "manual block prefix prefix.example/a/",
                            "manual block host host.example",
                            "manual block domain domain.example",
                            "manual block subdomains subdomains.example",
                            "feed allow domain 0.example",
                            "feed block domain 1.example",
                            "feed allow domain 2.example",
                            "feed block domain 3.example");
            Rule rule = blacklist
                    .check(Batches.of("host.example"), new Check(Check.Detail.RULE))
                    .rules()
                    .get(0);
            assertThat(rule.reason()).isEqualTo("why");
            assertThat(rule.expiresAt()).isEqualTo(test.clock.instant().plus(Duration.ofDays(1)));
            assertThat(blacklist.sources().list().get(1))
                    .isEqualTo(new SourceInfo(
                            "feed",
                            Action.BLOCK,
                            4,
                            SkippedLines.NONE,
                            test.clock.instant(),
                            "timed out",
                            "v1",
                            null,
                            List.of(),
                            Mode.ENFORCE,
                            0,
                            false,
                            null));
        }
    }

    /** Its ttl is 4 days. URL 0 was added at the test clock's start, and URL 1 two days later. */
    @Test
    void aFilterWithATtl() throws IOException {
        test.clock.advance(Duration.ofDays(4));
        test.reopen();
        assertThat(symbols(test.get("expiring").check(Batches.of(numbered("a", 0, 3)))))
                .isEqualTo("110");
        test.clock.advance(Duration.ofDays(1));
        assertThat(symbols(test.get("expiring").check(Batches.of(numbered("a", 0, 3)))))
                .isEqualTo("010");
    }
}
