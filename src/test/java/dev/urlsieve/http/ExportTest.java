package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.urlsieve.testing.Archives;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Searching the rules, and taking them elsewhere. */
class ExportTest extends ApiTest {
    private static final List<String> ENTRIES = List.of(
            "bad.example",
            "https://a.example/dir/",
            "https://a.example/p?b=2&a==1,;=x",
            "192.0.2.0/24",
            "192.0.2.7",
            "[2001:db8::1]",
            "bücher.example/ä ö",
            "||b.example/*/claim^",
            "|https://c.example/=x|",
            "-dash.example");

    @BeforeEach
    void useBlacklist() {
        useNewBlacklist();
    }

    @Test
    void manualRulesImportBackAsTheyWereAndNoCellIsAFormula() {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\r", "\n", " ", "#", "cmd|", "é", "＝", "\u202e");
        for (int i = 0; i < 60; i++) {
            String reason =
                    random.ints(4, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            add(Map.of(
                    "url",
                    i < ENTRIES.size() ? ENTRIES.get(i) : i + "a.example",
                    "reason",
                    reason,
                    "category",
                    "-c" + i % 3));
        }
        add(Map.of("url", "code.example", "action", "allow", "important", true, "ttl", "1d"));
        add(Map.of("url", "zip", "force", true));
        add(Map.of("url", "=ad[0-9]+;@x", "scope", "regex"));
        add(Map.of("url", "d.example", "scope", "subdomains", "action", "allow"));
        byte[] export =
                client.get(path("rules/export?source=manual")).expect(200).bytes();
        List<JsonNode> before = rules();

        useNewBlacklist();
        assertThat(client.importFile(filter, export)
                        .expect(200)
                        .json()
                        .get("added")
                        .asInt())
                .isEqualTo(64);

        assertThat(rules()).hasSize(64).isEqualTo(before);
        String text = new String(export, UTF_8);
        assertThat(CsvReader.builder().ofCsvRecord(text).stream().flatMap(row -> row.getFields().stream()))
                .noneMatch(cell -> cell.matches("(?s)\\s*[=+\\-@＝].*"));
        // As a spreadsheet that expects semicolons or tabs would cut it.
        assertThat(text.split("[;\\t\\r\\n]", -1)).noneMatch(cell -> cell.matches("[ \"]*[=+\\-@＝].*"));
    }

    @Test
    void aSourceImportsBackWithItsExceptionsAndCategories() throws IOException {
        byte[] archive = Archives.zip(
                "ads/list.txt",
                        "||a.example^$important\n@@||ok.a.example^\n||b.example/X$match-case\n/ad[0-9]+\\./$doc,to=c.example\n",
                "more/list.txt", "||a.example^$important\nserver=/b.example/#\n");
        client.putSource(filter, "list?members=*", archive).expect(200);
        byte[] export = client.get(path("rules/export?source=list")).expect(200).bytes();
        List<JsonNode> before = rules();

        useNewBlacklist();
        client.putSource(filter, "list", export).expect(200);

        assertThat(rules()).hasSize(6).isEqualTo(before);
        assertThat(client.get(path("rules/export?source=list")).bytes()).isEqualTo(export);
        client.get(path("rules/export?source=other")).expect(404);
    }

    @Test
    void anExportThatASpreadsheetHasSavedReadsTheSame() {
        String saved = String.join(
                "\r\n",
                "Our rules;;;;",
                "",
                "Action; Pattern; Scope; Important; Expires at",
                "BLOCK; \"a.example\"; Host;FALSE;",
                ";;;;",
                "block;b.example;host;false;2001-01-01T00:00:00Z",
                "stop;c.example;host;false;");

        JsonNode reply = client.importFile(filter, saved.getBytes(StandardCharsets.UTF_16))
                .expect(200)
                .json();

        assertThat(reply.get("errors"))
                .extracting(error -> error.get("line").asInt())
                .containsExactly(6, 7);
        assertThat(client.answers(filter, "check", List.of("a.example", "x.a.example", "b.example")))
                .isEqualTo("100");
    }

    @ParameterizedTest
    @CsvSource({
        "https://WWW.A.example/p/?b=2&a=1, http://a.example/p?a=1&b=2",
        "*.x.example, x.example",
        "hxxp://x[.]example, x.example",
        "BÜCHER, xn--bcher-kva.example",
        "üche, xn--bcher-kva.example",
        "ticket Ü7, x.example"
    })
    void aSearchFindsARuleAsItWasTypedOrByItsReason(String typed, String pattern) {
        add(Map.of("urls", List.of("http://a.example/p?a=1&b=2", "bücher.example")));
        add(Map.of("url", "x.example", "reason", "See Ticket ü7"));

        assertThat(get("rules?q=" + URLEncoder.encode(typed, UTF_8)).get("rules"))
                .extracting(rule -> rule.get("pattern").asString())
                .containsExactly(pattern);
    }

    @Test
    void theNewestComeFirstAcrossPagesAndARuleKeepsItsDate() {
        upload("list", "a.example");
        for (String name : List.of("c", "b", "e", "d", "c")) {
            long before = System.currentTimeMillis();
            await().pollInterval(Duration.ofMillis(5)).until(() -> System.currentTimeMillis() > before + 20);
            add(Map.of("url", name + ".example", "ttl", "1d"));
        }

        List<String> seen = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = get("rules?order=newest&limit=2&cursor=" + cursor);
            page.get("rules")
                    .forEach(rule -> seen.add(rule.get("pattern").asString().charAt(0)
                            + rule.path("createdBy").asString("")));
            cursor = page.get("nextCursor").asString(null);
        }

        assertThat(seen).map(name -> name.substring(0, 1)).containsExactly("d", "e", "b", "c", "a");
        assertThat(seen).filteredOn(name -> name.length() > 1).hasSize(4);
    }

    private void add(Map<String, ?> fields) {
        client.sendJson("POST", path("add"), JsonMapper.shared().writeValueAsString(fields))
                .expect(200);
    }

    /** Whoever imports a rule is its author from then on. */
    private List<JsonNode> rules() {
        return get("rules")
                .get("rules")
                .valueStream()
                .<JsonNode>map(rule -> ((ObjectNode) rule).without("createdAt"))
                .toList();
    }
}
