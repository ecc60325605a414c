package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.urlsieve.filter.Refusal;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "domain,URL\nx.example,a.example\ny.example,b.example\n",
                "id\tDomain\n1\ta.example\n\t\n2\tb.example",
                "sep=|\nid|url\n1|a.example\n2|b.example\n",
                "\"My 5\" list\n\nurl;note\na.example;\"two\nlines\"\nurl;note\nb.example\n# the end\n",
                "# \"id\", \"url\"\n\"1,2\", \"a.example\"\n\"3\", \"b.example\"\n",
                "#,url\n1,a.example\n2,b.example\n",
                "URL\n\"a.example\"\nb.example\n",
                "! Columns: name, domain\na.example\nb.example\n",
                "// exported\n[\"a.example\", \"b.example\"]",
                "# one per line: domain, url\na.example\nb.example\n",
                "[\"a.example\", \" b.example \"]",
                "[{\"domain\": \"x.example\", \"URL\": \"a.example\"}, {\"Domain\": \"b.example\", \"by\": {\"url\": \"x.example\"}}]",
                "{\"url\": \"x.example\", \"tags\": [\"ads\"], \"data\": {\"items\": [{\"url\": \"a.example\"}, {\"url\": \"b.example\"}]}}",
                "{\n\"blocked\": [\"a.example\", \"b.example\"]\n}",
                "{\"17\": [{\"url\": \"a.example\"}], \"18\": [{\"url\": \"b.example\"}]}",
                "{\"tags\": [\"x.example\"], \"url\": \"a.example\"}\n\n{\"url\": \"b.example\"}\n"
            })
    void everyShapeGivesTheSameRules(String file) {
        ReadFeed feed = ReadFeed.of(file);

        assertThat(feed.rules()).containsExactly("domain a.example", "domain b.example");
        assertThat(feed.errors()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://a.example/1,2\nhttp://b.example/3,4\n",
                "http://a.example/?fields=id,url,name\nhttp://b.example/?a=1,http://c.example\n",
                "a.example/x;jsessionid=1\nb.example/y;jsessionid=2\n",
                "url\nhttp://a.example/x,2024-01-01\nhttp://b.example/y,2024-01-02\n",
                "https://archive.example/2024/https://a.example/",
                "https://a.example/?to=https://b.example/&from=https://c.example/"
            })
    void urlsThatOnlyLookLikeRowsStayWhole(String file) {
        assertThat(ReadFeed.of(file).rules())
                .isEqualTo(file.lines()
                        .filter(line -> !line.equals("url"))
                        .map(line ->
                                line.startsWith("http") ? line.replaceFirst("https?://", "url ") : "prefix " + line)
                        .map(rule -> rule.replace("/2024/https://", "/2024/https:/"))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,url\n1,a.example\n2,\n3,http://x.example/a,b\n#4,x.example\n5,é.example\n",
                "[\n\"a.example\",\n7,\n{\"url\": null},\n\"\\ud800.example\",\n\"é.example\"]",
                "\n{\"url\": \"a.example\"}\n{\"url\": \n{}\nnoise\n{\"url\": \"é.example\"}\n"
            })
    void badRecordsAreSkippedByLine(String file) {
        ReadFeed feed = ReadFeed.of(file.getBytes(ISO_8859_1));

        assertThat(feed.rules()).containsExactly("domain a.example");
        assertThat(feed.skippedLines()).containsExactly(3, 4, 5, 6);
    }

    @Test
    void aHostsFileWithColumnTitlesIsNoTable() {
        assertThat(ReadFeed.of("# address\tdomain\n0.0.0.0\ta.example\n").rules())
                .containsExactly("host a.example");
    }

    static Stream<Arguments> refused() {
        String huge = "x".repeat(3_000_000);
        return Stream.of(
                arguments("link,kind\nhttp://a.example/x,phish\n", "no column named url"),
                arguments("1,a.example\n2,b.example\n", "no column named url"),
                arguments("http://a.example/x;2024-01-01\nhttp://b.example/y;2024-01-02\n", "no column named url"),
                arguments("http://a.example/x\tphish\n", "no column named url"),
                arguments(
                        "a.example/x,ad\nb.example/x,ad\nc.example/x,ad\nd.example/x,ad\ne.example/x,ad\n",
                        "no column named url"),
                arguments("id,url\n1,a.example\n2,\"b.exam", "line 3"),
                arguments("id,url\n1,a.example\n2,\"" + huge + "\"\n", "a cell of over"),
                arguments("[\"a.example\", \"b.exam", "cut off"),
                arguments("{\"urls\": [\"a.example\"]", "cut off"),
                arguments("{\"url\": \"a.example\"}\n{\"url\": \"b.exam", "cut off"),
                arguments("[\"a.example\", \"" + huge + "\"]", "too long"),
                arguments("{\"a\":".repeat(100_000), "nested"),
                arguments("{\"error\": \"rate limit\"}", "field named url"),
                arguments("{\"allow\": [\"a.example\"], \"deny\": [\"b.example\"]}", "'allow' and 'deny'"),
                arguments("{\"url\": \"a.example\", \"files\": [\"evil.exe\"]}", "'url' and 'files'"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("refused")
    void aTableThatCannotBeTrustedIsRefused(String file, String cause) {
        assertThatThrownBy(() -> ReadFeed.of(file)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
    }
}
