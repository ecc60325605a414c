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
import org.junit.jupiter.params.provider.CsvSource;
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
                "Export from x.example\nSite;Added;File\na.example;2026-01-01;x.exe\nb.example;2026-01-02;y.exe\n",
                "1,a.example\n2,b.example\n",
                "a.example,malware\nb.example,ads,old\n",
                "a.example malware\nb.example ads\n",
                "a.example\t7\nb.example\t3\n",
                "1|a.example|x\n2|b.example|y\n",
                "[[1, \"a.example\"], [2, \"b.example\"]]",
                "{\"list\": [\"a.example\", \"b.example\"], \"matching\": [\"hostname\", \"domain|ip\"]}",
                "{\"data\": [{\"ioc\": {\"value\": \"a.example\"}}, {\"ioc\": {\"value\": \"b.example\"}}]}",
                "[{\"name\": \"ads\", \"domains\": [\"a.example\", \"b.example\"]}]",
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
                "http://a.example/1,2\nhttp://b.example/3\n",
                "a.example/x;jsessionid=1\nb.example/y;jsessionid=2\n",
                "url\nhttp://a.example/x,2024-01-01\nhttp://b.example/y,2024-01-02\n",
                "https://archive.example/2024/https://a.example/x",
                "https://a.example/?from=https://b.example/&to=https://c.example/"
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
    void aLineThatIsNoEntryIsReportedWhole() {
        assertThat(ReadFeed.of("a.example\nsorted by=name\nb.example\n").errors())
                .extracting(ImportReport.LineError::text)
                .containsExactly("sorted by=name");
    }

    @Test
    void aHostsFileWithColumnTitlesIsNoTable() {
        assertThat(ReadFeed.of("# address\tdomain\n0.0.0.0\ta.example\n").rules())
                .containsExactly("host a.example");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            http://a.example/x,200\\nhttp://a.example/y,404 => column= => url a.example/x, url a.example/y
            http://a.example/x;2024-01-01\\nhttp://a.example/y;2024-01-02 => column= => url a.example/x, url a.example/y
            link,kind\\nhttp://a.example/x,phish => column= => url a.example/x
            http://a.example/my file.pdf => column= => url a.example/my%20file.pdf
            http://a.example/1,2 => column=line => url a.example/1,2
            http://a.example/1,2 => column=1 => url a.example/1
            from,To\\na.example,b.example => column=to => domain b.example
            from,to\\na.example,b.example => column=2 => domain b.example
            {"a": ["a.example"], "b": [{"c": "b.example", "d": "c.example"}]} => column=b.d => domain c.example
            {"a": ["a.example"], "b": ["b.example"]} => column=b => domain b.example
            {"allow": ["a.example"], "deny": ["b.example"]} => column= => passthru domain a.example, domain b.example
            {"allowedDomains": ["a.example"], "blocked": ["b.example"]} => action=allow => allow domain a.example
            domain,action\\na.example,Allow\\nb.example,block => column= => passthru domain a.example, domain b.example
            [{"url": "a.example", "whitelisted": true}, {"url": "b.example", "whitelisted": false}] => column= => passthru domain a.example, domain b.example
            whitelist,blacklist\\na.example,b.example => column= => domain b.example
            Allowed domains\\na.example => column= => passthru domain a.example
            [blacklist]\\na.example\\n[whitelist]\\nb.example => column= => domain a.example, passthru domain b.example
            a.example\tallow\tnote\\nb.example\tblock\tnote => column= => passthru domain a.example, domain b.example
            allow http://a.example/x\\nblock http://b.example/x\\nblock http://c.example/x => column= => passthru url a.example/x, url b.example/x, url c.example/x
            url,tags,reporter\\na.example,whitelist,trusted => column= => domain a.example
            a.example,suspend,exception => column= => domain a.example
            domain,blocked\\na.example,false\\nb.example,true => column= => domain b.example
            [{"domain": "a.example", "whitelisted": 1}, {"action": {"type": "allow"}, "domain": "b.example"}] => column= => passthru domain a.example, passthru domain b.example
            {"errors": [], "message": "ok", "urls": ["a.example"]} => column= => domain a.example
            {"cidr": "192.0.2.0/24"}\\n{"cidr": "192.0.4.0/24"}\\n{"terms": "https://a.example/"} => column= => range 192.0.2.0/24, range 192.0.4.0/24
            192.0.2.1 - 192.0.2.9 => column= => range 192.0.2.1-192.0.2.9
            http://a.example/x\\nhttp://a.example/y,200\\nhttp://a.example/z,,\\nhttp://a.example/?w=1,200\\nb.example => column= => url a.example/x, url a.example/y, url a.example/z, url a.example/?w=1,200, domain b.example
            http://a.example/x 200\\nhttp://a.example/y 404\\nhttp://a.example/z 200\\nhttp://a.example/my file.pdf 522 => column= => url a.example/x, url a.example/y, url a.example/z, url a.example/my%20file.pdf
            """)
    void aColumnIsFoundOrChosen(String file, String option, String rules) {
        String[] options = option.endsWith("=") ? new String[0] : new String[] {option};
        assertThat(String.join(
                        ", ", ReadFeed.of(file.replace("\\n", "\n"), options).rules()))
                .isEqualTo(rules);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a.example\n", "0.0.0.0 a.example\n", "id,url\n1,a.example\n", "[{\"url\": \"a.example\"}]"})
    void aColumnThatIsNotThereIsReported(String file) {
        assertThatThrownBy(() -> ReadFeed.of(file, "column=link")).hasMessageContaining("column is 'link'");
    }

    static Stream<Arguments> refused() {
        String huge = "x".repeat(3_000_000);
        return Stream.of(
                arguments("http://a.example/1,2\nhttp://b.example/3,4\n", "column=line"),
                arguments("http://a.example/x y\nhttp://b.example/z w\n", "column=line"),
                arguments("from,to\na.example,b.example\n", "'from', 'to'"),
                arguments("host,path\ncode.example,/mallory/x.exe\n", "paths in 'path'"),
                arguments("domain,path\ncode.example,/mallory/x.exe\n", "paths in 'path'"),
                arguments("[{\"domain\": \"code.example\", \"uri\": \"/x.exe\"}]", "paths in 'uri'"),
                arguments("{\"errors\": [{\"url\": \"https://a.example/\"}]}", "error message"),
                arguments("{\"error\": \"quota\", \"links\": [\"https://a.example/\"]}", "error message"),
                arguments("{\"status\": \"error\", \"url\": \"https://a.example/\"}", "error message"),
                arguments("Over quota, see https://a.example/plans\n", "no usable rule"),
                arguments("{\"message\": \"Not Found\", \"docs\": \"https://a.example/\"}", "error message"),
                arguments("id,url\n1,a.example\n2,\"b.exam", "line 3"),
                arguments("id,url\n1,a.example\n2,\"" + huge + "\"\n", "a cell of over"),
                arguments("[\"a.example\", \"b.exam", "cut off"),
                arguments("{\"urls\": [\"a.example\"]", "cut off"),
                arguments("{\"url\": \"a.example\"}\n{\"url\": \"b.exam", "cut off"),
                arguments("[\"a.example\", \"" + huge + "\"]", "too long"),
                arguments("{\"a\":".repeat(100_000), "nested"),
                arguments("{\"error\": \"rate limit\"}", "error message"),
                arguments("{\"ads\": [\"a.example\"], \"fuzzy\": [\"b.example\"]}", "'ads', 'fuzzy'"),
                arguments("{\"url\": \"a.example\", \"links\": [\"b.example\"]}", "'url', 'links'"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("refused")
    void aTableThatCannotBeTrustedIsRefused(String file, String cause) {
        assertThatThrownBy(() -> ReadFeed.of(file)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
    }
}
