package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The rule and feed cases, end to end. */
class BlacklistCasesTest extends ApiTest {
    @BeforeEach
    void createBlacklist() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 1000}");
    }

    @TestFactory
    Stream<DynamicTest> rules() {
        return cases("blacklist-matches.json")
                .map(it -> dynamicTest(it.get("rule").asString(), () -> {
                    createBlacklist();
                    String scope = it.has("scope") ? "?scope=" + it.get("scope").asString() : "";
                    assertThat(client.answers(
                                    filter,
                                    "add" + scope,
                                    List.of(it.get("rule").asString())))
                            .isEqualTo("1");
                    assertVerdicts(it);
                }));
    }

    @TestFactory
    Stream<DynamicTest> verdicts() {
        return cases("verdicts.json")
                .map(it -> dynamicTest(it.get("case").asString(), () -> {
                    createBlacklist();
                    for (JsonNode source : it.path("sources")) {
                        String target = source.get("name").asString() + "?"
                                + source.path("query").asString("");
                        client.putSource(
                                        filter,
                                        target,
                                        source.get("body").asString().getBytes(UTF_8))
                                .expect(200);
                    }
                    it.path("manual")
                            .forEach(rule -> client.sendJson("POST", path("add"), rule.toString())
                                    .expect(200));
                    assertVerdicts(it);
                }));
    }

    @TestFactory
    Stream<DynamicTest> feeds() {
        return cases("feeds/expected.json").flatMap(it -> {
            String file = it.get("file").asString();
            return savedForms(file).entrySet().stream()
                    .map(form -> dynamicTest(file + ", " + form.getKey(), () -> {
                        client.putSource(filter, "feed", "before.example".getBytes(UTF_8))
                                .expect(200);
                        boolean refused = it.path("refused").asBoolean(false);

                        client.putSource(filter, "feed", form.getValue()).expect(refused ? 400 : 200);

                        assertThat(client.answers(filter, "check", List.of("before.example")))
                                .isEqualTo(refused ? "1" : "0");
                        assertVerdicts(it);
                    }));
        });
    }

    @Tag(TestFiles.PUBLIC_DATA)
    @ParameterizedTest
    @ValueSource(strings = {"hosts", "domains", "adblock", "dnsmasq", "wildcard"})
    void eachFormatOfARealListBlocksAllItsNames(String format) throws IOException {
        List<String> names = Files.readAllLines(TestFiles.publicData("blocklists/adaway-2022.hosts.txt")).stream()
                .filter(line -> line.startsWith("0.0.0.0 "))
                .map(line -> line.replace("0.0.0.0 ", "https://"))
                .toList();

        client.putSource(
                        filter,
                        "adaway",
                        TestFiles.bytes(TestFiles.publicData("blocklists/adaway-2022." + format + ".txt")))
                .expect(200);

        assertThat(client.answers(filter, "check", names.subList(0, 4_000))
                        + client.answers(filter, "check", names.subList(4_000, names.size())))
                .isEqualTo("1".repeat(7_648));
    }

    @Tag(TestFiles.PUBLIC_DATA)
    @Test
    void aSquidGuardListBlocksItsUrlsWithWwwInFront() throws IOException {
        var file = TestFiles.publicData("blocklists/ut1-games.urls.txt");
        List<String> urls = Files.readAllLines(file).stream()
                .filter(line -> !line.matches("[\\d.]+/.*"))
                .map(line -> "http://www." + line)
                .toList();
        client.putSource(filter, "games", Files.readAllBytes(file)).expect(200);

        assertThat(client.answers(filter, "check", urls))
                .hasSizeGreaterThan(1_000)
                .doesNotContain("0");
    }

    private static Map<String, byte[]> savedForms(String file) {
        byte[] bytes = TestFiles.bytes(TestFiles.resource("cases/feeds/" + file));
        String text = new String(bytes, UTF_8).replace("\uFEFF", "").replace("\r\n", "\n");
        return Map.of(
                "as it is", bytes,
                "gzipped", TestFiles.gzip(bytes),
                "CRLF", text.replace("\n", "\r\n").getBytes(UTF_8),
                "UTF-16", ("\uFEFF" + text).getBytes(UTF_16LE));
    }

    private void assertVerdicts(JsonNode expected) {
        for (String verdict : List.of("blocks", "passes")) {
            expected.path(verdict).forEach(url -> {
                JsonNode reply =
                        client.checkOne(filter, url.asString()).expect(200).json();
                assertThat(reply.get("present").asBoolean()).as(url.asString()).isEqualTo(verdict.equals("blocks"));
                assertThat(reply.has("reason")).as("unreadable").isFalse();
            });
        }
    }

    private static Stream<JsonNode> cases(String file) {
        return TestFiles.json(TestFiles.resource("cases/" + file)).valueStream();
    }
}
