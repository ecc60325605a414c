package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.TestFiles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlCallsTest extends ApiTest {
    @Test
    void oneUrlAsJsonFormOrQuery() {
        given().contentType("application/json")
                .body("{\"url\": \"HTTP://Example.com/a?x=1&y=2#top\"}")
                .post(path("add"))
                .then()
                .body("", equalTo(Map.of("url", "http://example.com/a?x=1&y=2", "added", true)));
        given().formParam("url", "example.com/a?x=1&y=2")
                .post(path("add"))
                .then()
                .body("added", equalTo(false));
        given().queryParam("url", "example.com/a?x=1&y=2")
                .get(path("check"))
                .then()
                .body("present", equalTo(true));
        given().formParam("url", "example.com/b").post(path("check")).then().body("present", equalTo(false));
    }

    @Test
    void aJsonBatchKeepsPositionsAndReportsEachBadItem() {
        given().contentType("application/json")
                .body("""
                        {"urls": ["http://a.example/é", "http:\\/\\/a.example\\/\\u00e9", "mailto:x", null, {"a": ["b"]},
                          "a.example/\\"q\\"\\\\", "a.example/\\ud800", "", "a.example/%22q%22/"]}""".getBytes(UTF_8))
                .post(path("add"))
                .then()
                .body("results", contains(true, false, null, null, null, true, null, null, false))
                .body("added", equalTo(2), "duplicates", equalTo(2), "invalid", equalTo(5))
                .body("errors.index", contains(2, 3, 4, 6, 7))
                .body("errors[0].reason", containsString("scheme"));
    }

    @Test
    void aTextBatchGetsOneLineAnItem() {
        List<String> urls = List.of("a.example/1\r", "", "a.example/1", "word", "a.example/2", "");

        assertThat(client.sendLines(filter, "add", urls).text()).isEqualTo("1\n-\n0\n-\n1\n");
        given().contentType("text/plain")
                .body("a.example/2\na.example/3\n\n")
                .post(path("check"))
                .then()
                .body("results", contains(true, false, null))
                .body("present", equalTo(1), "absent", equalTo(1), "invalid", equalTo(1));
    }

    @Test
    void aBatchMayBeGzippedOrInAnotherEncoding() {
        String url = "a.example/é";
        client.answers(filter, "add", List.of(url));
        Client text = client.with("Accept", "text/plain").with("Content-Type", "text/plain");

        assertThat(List.of(
                        text.send("POST", path("check"), TestFiles.gzip(url.getBytes(UTF_8))),
                        text.send("POST", path("check"), ("\uFEFF" + url).getBytes(UTF_8)),
                        text.send("POST", path("check"), url.getBytes(UTF_16)),
                        text.with("Content-Type", "text/plain; charset=ISO-8859-1")
                                .send("POST", path("check"), url.getBytes(ISO_8859_1))))
                .extracting(Client.Reply::text)
                .containsOnly("1\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*/* | application/json",
                "application/json, text/plain, */* | application/json",
                "text/plain, */* | text/plain",
                "application/json;q=0.5, text/* | text/plain",
                "text/html, */*;q=0.8 | application/json"
            })
    void acceptChoosesTheReply(String accept, String type) {
        assertThat(client.with("Accept", accept)
                        .checkOne(filter, "a.example")
                        .headers()
                        .firstValue("Content-Type"))
                .hasValue(type);
    }

    @Test
    void theLongestUrlFitsInAQueryAndOneByteMoreIsInvalid() {
        String longest = "http://a.example/" + "^".repeat(32 * 1024 - 17);

        assertThat(client.answers(filter, "add", List.of(longest, longest + "x")))
                .isEqualTo("1-");
        assertThat(client.checkOne(filter, longest).json().get("present").asBoolean())
                .isTrue();
        assertThat(client.checkOne(filter, longest + "x").expect(400).detail()).contains("32768 bytes");
        given().formParam("url", longest + longest).post(path("add")).then().body("detail", containsString("32768"));
    }

    @Test
    void opaqueKeysNeedNotBeText() {
        filter = create("{'expectedInsertions': 100, 'normalize': 'none'}");
        Client form =
                client.with("Content-Type", "application/x-www-form-urlencoded").with("Accept", "text/plain");

        assertThat(form.send("POST", path("add"), "url=%FF%00".getBytes(UTF_8)).text())
                .isEqualTo("1\n");
        assertThat(form.get(path("check?url=%FF%00")).text()).isEqualTo("1\n");
        assertThat(form.get(path("check?url=%FE%00")).text()).isEqualTo("0\n");
    }

    @Test
    void aBlacklistSeesThroughSpellingsAndFailsClosed() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 1000}");
        client.answers(filter, "add", List.of("http://bad.example/a"));

        assertThat(client.answers(
                        filter, "check", List.of("https://x@BAD.example.:1//%2561", "bad.example/b", "http://[")))
                .isEqualTo("101");
        given().queryParam("url", "http://[")
                .get(path("check"))
                .then()
                .statusCode(200)
                .body("present", equalTo(true), "reason", containsString("IPv6"));
    }
}
