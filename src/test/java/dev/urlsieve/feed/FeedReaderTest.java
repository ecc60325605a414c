package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.urlsieve.filter.Refusal;
import dev.urlsieve.testing.TestFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedReaderTest {
    static Stream<Arguments> samples() {
        return Stream.of(
                arguments("hosts.txt", List.of(10), "host one.example, host two.example, host under_score.example"),
                arguments(
                        "plain.txt",
                        List.of(1, 9, 10),
                        "domain one.example, domain two.example, domain three.example, "
                                + "url four.example/pay, prefix five.example/ads, url six.example/p"),
                arguments(
                        "adblock.txt",
                        List.of(9, 12, 13, 15),
                        "domain one.example, allow domain ok.one.example, host two.example, "
                                + "domain three.example, important domain four.example, allow domain four.example, "
                                + "domain six.example, cancel domain six.example, regex ad[0-9]+"),
                arguments(
                        "dnsmasq.conf",
                        List.of(5, 6),
                        "domain one.example, domain two.example, domain three.example, "
                                + "domain four.example, domain five.example"),
                arguments(
                        "zone.rpz",
                        List.of(9),
                        "host one.example, subdomains two.example, passthru host ok.two.example"),
                arguments("commented-header.csv", List.of(), "url one.example/a,b.bin, url 192.0.2.7/i"),
                arguments("spreadsheet.csv", List.of(), "url one.example/%C3%A9, domain two.example"),
                arguments("records.json", List.of(), "url one.example/login"));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void eachSampleGivesItsRulesHoweverItIsSaved(String name, List<Integer> skippedLines, String rules) {
        byte[] file = TestFiles.bytes(TestFiles.resource("cases/feeds/" + name));
        String text = new String(file, UTF_8).replace("\uFEFF", "").replace("\r\n", "\n");

        for (byte[] saved : List.of(
                file,
                TestFiles.gzip(file),
                text.replace("\n", "\r\n").getBytes(UTF_8),
                text.replace("\n", "\r").getBytes(UTF_8),
                text.strip().getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_16LE))) {
            ReadFeed feed = ReadFeed.of(saved);
            assertThat(String.join(", ", feed.rules())).isEqualTo(rules);
            assertThat(feed.skippedLines()).isEqualTo(skippedLines);
        }
    }

    @Test
    void anErrorPageIsRefused() {
        byte[] page = TestFiles.bytes(TestFiles.resource("cases/feeds/error-page.html"));

        assertThatThrownBy(() -> ReadFeed.of(page)).isInstanceOf(Refusal.class).hasMessageContaining("HTML");
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                arguments("", "no usable rule"),
                arguments("# only\n! comments\n127.0.0.1 localhost\n", "no usable rule"),
                arguments("404: Not Found\n", "404: Not Found"),
                arguments("||a.example^$badfilter\n", "no usable rule"),
                arguments("Warning: no database\n<html>\na.example\n", "HTML"),
                arguments("||a.example^$script\n@@||b.example^\n", "action=allow"),
                arguments("address=/a.example/192.0.2.1\nserver=/b.example/#\n", "action=allow"),
                arguments("a.example CNAME .\n@ SOA ns. admin. (\n1 2", "cut off"),
                arguments("http://a.example/xhttp://b.example/y", "--data-binary"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aFileThatIsNoFeedIsRefusedWithTheCause(String file, String cause) {
        assertThatThrownBy(() -> ReadFeed.of(file)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"%s.example\n", "url,note\n%s.example,x\n", "{\"url\": \"%s.example\"}\n", "[\"%s.example\"]\n"})
    void cutOffGzipIsRefusedInEveryFormat(String form) {
        StringBuilder text = new StringBuilder();
        new Random(1).ints(50_000).forEach(number -> text.append(form.replace("%s", "a" + number)));
        byte[] file = TestFiles.gzip(text.toString().getBytes(UTF_8));

        assertThatThrownBy(() -> ReadFeed.of(Arrays.copyOf(file, file.length / 2)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("compressed data is cut off");
    }

    @Test
    void theScopeAppliesWhereALineHasNoneOfItsOwn() {
        ReadFeed mixed = ReadFeed.of("http://a.example/x\n||b.example^\n", "scope=host");
        assertThat(mixed.rules()).containsExactly("host a.example", "domain b.example");
        assertThat(mixed.warnings()).singleElement().asString().contains("scope did not apply to 1");
        assertThat(ReadFeed.of("[\"http://a.example/x\"]", "scope=domain").rules())
                .containsExactly("domain a.example");
        assertThat(ReadFeed.of("0.0.0.0 a.example", "scope=domain").rules()).containsExactly("domain a.example");
        assertThatThrownBy(() -> ReadFeed.of("||b.example^", "scope=host")).hasMessageContaining("scope can't apply");
    }

    @Test
    void forceAdmitsAWholeSuffix() {
        assertThat(ReadFeed.of("||zip^\nco.uk\n", "force=true").rules()).containsExactly("domain zip", "domain co.uk");
    }

    @Test
    void anAddressWithANumberAfterItIsAFolderAmongFolders() {
        assertThat(ReadFeed.of("192.0.2.17/23\na.example/x\nb.example/y\n").rules())
                .startsWith("prefix 192.0.2.17/23");
        assertThat(ReadFeed.of("192.0.2.17/23\n192.0.4.0/24\n").rules()).startsWith("range 192.0.2.0/23");
    }

    @Test
    void aListThatSaysItIsAdblockHasNoPlainEntries() {
        String lines = "a.example\n.ads.js\na.example/ads\nadserver\n";
        assertThat(ReadFeed.of(lines).rules())
                .containsExactly("domain a.example", "domain ads.js", "prefix a.example/ads");
        assertThat(ReadFeed.of("[Adblock Plus 2.0]\n" + lines).rules())
                .containsExactly("domain a.example", "pattern .ads.js", "pattern a.example/ads", "pattern adserver");
        assertThat(ReadFeed.of("-ads.\n/ads/\nword\n||a.example^").rules())
                .containsExactly("pattern -ads.", "regex ads", "domain a.example");
    }

    @Test
    void aHugeLineIsSkippedAndOnlyTheFirstHundredErrorsAreListed() {
        ReadFeed feed = ReadFeed.of("a.example/" + "x".repeat(3_000_000) + "\n" + "word\n".repeat(200) + "b.example");

        assertThat(feed.rules()).containsExactly("domain b.example");
        assertThat(feed.skipped()).isEqualTo(201);
        assertThat(feed.errors()).hasSize(100);
        assertThat(feed.errors().get(0).reason()).contains("longer than");
    }

    @Test
    void linesOfAnyFormatsCanBeMixed() {
        String[][] forms = {
            {"%s", "domain %s"}, {"*.%s", "domain %s"}, {"https://%s/a,b;c", "url %s/a,b;c"},
            {"0.0.0.0\t%s", "host %s"}, {"@@||%s^", "allow domain %s"}, {"local=/*.%s/", "subdomains %s"},
            {"%s 60 IN CNAME .", "host %s"}, {"%s##.ad", ""}, {"! %s", ""}
        };
        Random random = new Random(7);
        for (int round = 0; round < 300; round++) {
            StringBuilder file = new StringBuilder("first.example\nsecond.example\n");
            List<String> expected = new ArrayList<>(List.of("domain first.example", "domain second.example"));
            for (int line = random.nextInt(20); line > 0; line--) {
                String[] form = forms[random.nextInt(forms.length)];
                String host = "h" + random.nextInt(1000) + ".example";
                file.append(" ".repeat(random.nextInt(2)))
                        .append(form[0].replace("%s", host))
                        .append(random.nextBoolean() ? "" : " # a, b")
                        .append(random.nextBoolean() ? "\n" : "\r\n");
                if (!form[1].isEmpty()) {
                    expected.add(form[1].replace("%s", host));
                }
            }
            assertThat(ReadFeed.of(file.toString()).rules()).as("%s", file).isEqualTo(expected);
        }
    }

    @Test
    void noiseIsReadOrRefusedButNeverCrashes() {
        List<String> pieces = List.of(
                "a.example",
                "url",
                "\n",
                "\n",
                " ",
                "\t",
                ",",
                ";",
                "\"",
                "[",
                "]",
                "{",
                "}",
                ":",
                "|",
                "@@",
                "^",
                "$",
                "#",
                "*",
                ".",
                "/",
                "http://",
                "address=/",
                "0.0.0.0",
                "::",
                " CNAME ",
                " SOA ",
                "(",
                "$ORIGIN ",
                "é",
                "%");
        Random random = new Random(11);
        for (int round = 0; round < 3000; round++) {
            StringBuilder file = new StringBuilder();
            random.ints(random.nextInt(12), 0, pieces.size()).forEach(piece -> file.append(pieces.get(piece)));
            try {
                assertThat(ReadFeed.of(file.toString()).rules()).as("%s", file).isNotEmpty();
            } catch (Refusal refusal) {
                assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INVALID);
            }
        }
    }
}
