package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.urlsieve.testing.Archives;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ImportTest extends ApiTest {
    private static final String LIST = "My seeds\n\n# a comment\na.example/é\n  http://a.example/é#x \nb.example\n";

    static Stream<byte[]> savedForms() {
        return Stream.of(
                LIST.getBytes(UTF_8),
                LIST.strip().getBytes(UTF_8),
                LIST.replace("\n", "\r\n").getBytes(UTF_8),
                LIST.replace("\n", "\r").getBytes(UTF_8),
                ("\uFEFF" + LIST).getBytes(UTF_8),
                TestFiles.gzip(("\uFEFF" + LIST).getBytes(UTF_16LE)),
                Bytes.concat(
                        TestFiles.gzip(LIST.substring(0, 25).getBytes(UTF_8)),
                        TestFiles.gzip(LIST.substring(25).getBytes(UTF_8))));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everyWayOfSavingAListGivesTheSameResult(byte[] file) {
        JsonNode report = client.with("Content-Type", "application/x-www-form-urlencoded")
                .importFile(filter, file)
                .expect(200)
                .json();

        assertThat(counts(report)).containsExactly(2L, 1L, 1L);
        assertThat(report.at("/errors/0/line").asInt()).isEqualTo(1);
        assertThat(report.at("/errors/0/text").asString()).isEqualTo("My seeds");
        assertThat(client.get(path("sample")).json().get("urls").valueStream().map(JsonNode::asString))
                .containsExactlyInAnyOrder("http://a.example/%C3%A9", "http://b.example/");
    }

    @Test
    void badLinesAreNumberedAndTheFirstHundredShown() {
        String file = String.join("\n", numbered("big", 0, 30_000)) + "\nhttp://a.example/" + "x".repeat(900_000)
                + "\na.example/é\n" + "word\n".repeat(200) + "last.example";

        JsonNode report = client.importFile(filter, file.getBytes(ISO_8859_1)).json();

        assertThat(counts(report)).containsExactly(30_001L, 0L, 202L);
        assertThat(report.get("errors")).hasSize(100);
        assertThat(report.at("/errors/0/reason").asString()).contains("longer than");
        assertThat(report.at("/errors/1/reason").asString()).contains("UTF-8");
        assertThat(report.at("/errors/1/line").asInt()).isEqualTo(30_002);
    }

    @Test
    void anImportThatStopsSaysHowFarItGot() {
        byte[] file =
                TestFiles.gzip(String.join("\n", numbered("far", 0, 200_000)).getBytes(UTF_8));

        JsonNode cutOff = client.importFile(filter, Arrays.copyOf(file, file.length / 2))
                .expect(400)
                .json();
        assertThat(cutOff.get("detail").asString()).contains("cut off");
        assertThat(cutOff.get("added").asLong())
                .isPositive()
                .isEqualTo(client.stats(filter).get("insertions").asLong());

        int lines =
                client.importFile(filter, file).expect(413).json().get("lines").asInt();
        assertThat(client.answers(filter, "check", numbered("far", lines - 1, lines + 1)))
                .isEqualTo("10");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;URL\n1;word\n2;\n3;a.example/x,y\n4;http://a.example/x,y\n",
                "[\n\"word\",\n7,\n{\"url\": \"a.example/x,y\"}, \"http://a.example/x,y\"]"
            })
    void aTableGivesItsUrlColumn(String file) {
        JsonNode report =
                client.importFile(filter, file.getBytes(UTF_8)).expect(200).json();

        assertThat(counts(report)).containsExactly(1L, 1L, 2L);
        assertThat(report.get("errors")
                        .valueStream()
                        .map(error -> error.get("line").asInt()))
                .containsExactly(2, 3);
        assertThat(client.answers(filter, "check", List.of("http://a.example/x,y")))
                .isEqualTo("1");
    }

    @Test
    void aLongTableIsAddedWholeOrUpToTheSizeLimit() {
        String rows = String.join(",x\n", numbered("row", 0, 40_000)) + ",x\n";

        JsonNode report =
                client.importFile(filter, ("url,note\n" + rows).getBytes(UTF_8)).json();

        assertThat(counts(report)).containsExactly(40_000L, 0L, 0L);
        client.importFile(filter, TestFiles.gzip(("url,note\n" + rows.repeat(5)).getBytes(UTF_8)))
                .expect(413);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<!DOCTYPE html>|HTML",
                "http://a.example/http://b.example/http://c.example/|--data-binary",
                "http://a.example/1,2|column=line",
                "just words|no usable URL",
                "<!DOCTYPE urlset [<!ENTITY a \"b\">]><urlset><url><loc>http://a.example/&a;</loc></url></urlset>|DOCTYPE"
            })
    void aFileThatIsNoListIsRefusedUnlessKeysAreOpaque(String file, String cause) {
        String opaque = create("{'expectedInsertions': 100, 'falsePositiveRate': 1e-9, 'normalize': 'none'}");

        assertThat(client.importFile(filter, file.getBytes(UTF_8)).expect(400).detail())
                .contains(cause);
        assertThat(counts(client.importFile(opaque, file.getBytes(UTF_8)).json()))
                .containsExactly(1L, 0L, 0L);
    }

    @Test
    @Tag(TestFiles.PUBLIC_DATA)
    void aRealSeedListWithCommasInItsUrlsIsNoTable() throws IOException {
        List<String> lines = Files.readAllLines(TestFiles.publicData("urls/eot2024-nominated-seeds.txt"));
        long added = 0;
        long skipped = 0;

        // The whole file is over this server's limit.
        for (List<String> part : Lists.partition(lines, 20_000)) {
            JsonNode report = client.importFile(filter, String.join("\n", part).getBytes(UTF_8))
                    .expect(200)
                    .json();
            added += report.get("added").asLong();
            skipped += report.get("skipped").asLong();
        }

        assertThat(List.of(added, skipped)).containsExactly(54_735L, 4L);
    }

    @TestFactory
    Stream<DynamicTest> cases() {
        return TestFiles.json(TestFiles.resource("cases/imports.json"))
                .valueStream()
                .map(it -> dynamicTest(it.get("case").asString(), () -> {
                    ObjectNode settings = it.has("create")
                            ? (ObjectNode) it.get("create")
                            : JsonMapper.shared().createObjectNode();
                    filter = create(settings.put("expectedInsertions", 1000).toString());
                    client.send(
                                    "POST",
                                    path("import?" + it.path("query").asString("")),
                                    it.get("body").asString().getBytes(UTF_8))
                            .expect(200);
                    for (String verdict : List.of("present", "absent")) {
                        it.get(verdict)
                                .forEach(url -> assertThat(client.answers(filter, "check", List.of(url.asString())))
                                        .as(url.asString())
                                        .isEqualTo(verdict.equals("present") ? "1" : "0"));
                    }
                }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " CDX N b a m s\nexample,a)/x 20260101000000 https://a.example/x text/html 200\n",
                "example,a)/x 20260101000000 https://a.example/x text/html 200 ABC 123\n",
                "2026-01-01T00:00:00.000Z   200   1234 https://a.example/x LL https://via.example/ text/html #001 - - -\n",
                "\n<?xml version=\"1.0\"?><urlset xmlns:i=\"i\"><url><loc><![CDATA[ https://a.example/x ]]></loc>"
                        + "<i:image><i:loc>https://via.example/</i:loc></i:image></url></urlset>"
            })
    void aCrawlersRecordGivesItsOwnUrlAlone(String file) {
        assertThat(counts(client.importFile(filter, file.getBytes(UTF_8))
                        .expect(200)
                        .json()))
                .containsExactly(1L, 0L, 0L);
        assertThat(client.answers(filter, "check", List.of("https://a.example/x")))
                .isEqualTo("1");
    }

    @Test
    void aRefusedArchiveAddsNothing() throws IOException {
        String list = String.join("\n", numbered("big", 0, 100_000));
        client.importFile(filter, Archives.zip("a.txt", list, "b.txt", "b.example"))
                .expect(400);
        client.importFile(filter, TestFiles.gzip(Archives.tar("urls", list, "domains", list)))
                .expect(413);
        assertThat(client.stats(filter).get("insertions").asInt()).isZero();
    }

    @Test
    void aMultipartUploadIsToldWhatToSend() {
        given().multiPart("file", "list.txt", LIST.getBytes(UTF_8))
                .post(path("import"))
                .then()
                .statusCode(415);
    }

    private static List<Long> counts(JsonNode report) {
        return Stream.of("added", "duplicates", "skipped")
                .map(it -> report.get(it).asLong())
                .toList();
    }
}
