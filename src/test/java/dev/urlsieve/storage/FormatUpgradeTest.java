package dev.urlsieve.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.rocksdb.BlacklistFolder;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.ManualClock;
import dev.urlsieve.testing.TestFiles;
import java.io.DataInput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules and keys of format 1 whose spelling has changed since. Never write these files anew. */
class FormatUpgradeTest {
    @TempDir
    Path root;

    @Test
    void rulesKeepTheirScopesAndNotesUnderTheirNewSpelling() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.restore("b", TestFiles.bytes(TestFiles.resource("format-1/spellings.urlsieve")));
            for (int start = 0; start < 2; start++, test.reopen()) {
                RuleSet blacklist = (RuleSet) test.get("b");
                assertThat(blacklist
                                .rules(new RulePage.Query("", null, false, null, 100))
                                .rules())
                        .map(it -> String.join(
                                        " ",
                                        it.source(),
                                        "" + it.scope(),
                                        it.pattern(),
                                        it.reason(),
                                        it.expiresAt() == null ? "" : "ends")
                                .strip())
                        .containsExactly(
                                "manual url http://page.example/a kept",
                                "manual url http://query.example/get?id=7&t=2 null",
                                "manual url http://root.example/ null",
                                "manual url http://timed.example/x null ends",
                                "manual url http://twice.example/x forever",
                                "manual prefix folder.example/dir/ null",
                                "manual host www.host.example null",
                                "feed domain ok.ads.example null",
                                "feed url http://feed.example/p null",
                                "feed domain ads.example null");
                assertThat(blacklist.stats().insertions()).isEqualTo(10);
                assertThat(check(
                                blacklist,
                                "root.example",
                                "www.page.example/a/",
                                "query.example/get?t=2&id=7&x",
                                "www.folder.example/dir/x",
                                "www.feed.example/p/"))
                        .isEqualTo("11111");
                assertThat(check(blacklist, "root.example/x", "host.example", "ok.ads.example"))
                        .isEqualTo("000");
            }
            assertThat(test.get("b").remove(Batches.of("https://root.example/")).yes())
                    .isOne();
            test.clock.advance(Duration.ofDays(40_000));
            test.upkeep();
            assertThat(test.get("b").stats().insertions()).isEqualTo(8);
        }
    }

    @Test
    void aSeenSetKeepsTheKeysThatItWasMadeWith() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.restore("old", TestFiles.bytes(TestFiles.resource("format-1/semicolon.urlsieve")));
            test.restore("copy", test.backup("old"));
            test.reopen();
            assertThat(check(test.get("copy"), "http://a.example/i.php?sid=abc;topic=1"))
                    .isEqualTo("1");
        }
    }

    /** A cluster's log holds commands, and in format 1 these two spellings were two rules. */
    @Test
    void aReplicaAppliesOldCommandsAsTheyWereMeantAndThenUpgrades() throws IOException {
        Disk disk = new Disk(Fsync.ALWAYS, nanos -> {});
        BlacklistFolder.initialize(root, null, disk);
        FilterDefinition definition = new FilterDefinition(Filters.settings("{'kind': 'blacklist'}"), 1, 1);
        BlacklistFolder folder =
                new BlacklistFolder(root, definition, Filters.resources(new ManualClock()), disk, new CommandLog() {
                    @Override
                    public long[] submit(Records.Content command) {
                        throw new AssertionError("This replica only follows");
                    }

                    @Override
                    public List<HitLog.Report> gatherHits() {
                        return List.of();
                    }
                });
        try {
            RuleSet replica = folder.filter();
            replica.apply(oldCommand(1, "www.a.example/x", "a.example/x", "www.b.example/y/"), true);
            replica.apply(oldCommand(2, "www.a.example/x"), true);
            replica.apply(oldReplace("www.d.example/z/"), true);
            replica.apply(oldReplace("e.example/z"), true);
            replica.caughtUp();
            replica.apply(Records.open(rollBack()), true);
            assertThat(check(replica, "d.example/z", "e.example/z")).isEqualTo("10");
            assertThat(check(replica, "a.example/x", "b.example/y", "c.example"))
                    .isEqualTo("110");
        } finally {
            folder.close();
        }
    }

    private static DataInput oldReplace(String pattern) {
        return Records.open(Records.encode(0, out -> {
            out.writeByte(4);
            out.writeLong(1);
            Records.writeText("list", out);
            Records.writeText("", out);
            out.writeByte(1);
            Records.writeBytes(ManualRules.key(new Target(Scope.URL, pattern), Tier.BLOCK), out);
            out.writeByte(0);
        }));
    }

    private static byte[] rollBack() {
        return Records.encode(0, out -> {
            out.writeByte(0x20 | 9);
            out.writeLong(0);
            Records.writeText("list", out);
            out.writeBoolean(false);
        });
    }

    /** An add (1) or a remove (2) of manual blocks on URLs. */
    private static DataInput oldCommand(int type, String... patterns) {
        return Records.open(Records.encode(0, out -> {
            out.writeByte(type);
            out.writeLong(0);
            out.writeInt(patterns.length);
            for (String pattern : patterns) {
                Records.writeText("R\0\0\0\0\3\0" + pattern, out);
            }
            // Block, no reason, no ttl and no idempotency key.
            out.write(new byte[type == 1 ? 7 : 0]);
        }));
    }

    private static String check(UrlFilter filter, String... urls) {
        return Batches.symbols(filter.check(Batches.of(urls)));
    }
}
