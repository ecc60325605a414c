package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ScanTest extends ApiTest {
    @BeforeEach
    void loadRules() {
        useNewBlacklist();
        upload("list?category=malware&force=true", "bad.example", "evil.zip", "py", "10.0.0.0/8", "/^ads?\\./");
    }

    @Test
    void aPostIsBlockedByAnyOfItsLinks() {
        JsonNode reply = scan(
                "text/plain", "See [this](https://www.google.com/url?q=https://bad.example/a), or good.example/x.");

        assertThat(reply.get("blocked").asBoolean()).isTrue();
        assertThat(reply.get("links"))
                .extracting(link -> link.get("present").asBoolean())
                .containsExactly(true, false);
        assertThat(reply.at("/links/0/unwrapped").asString()).isEqualTo("http://bad.example/a");
        assertThat(reply.at("/links/0/rule/category").asString()).isEqualTo("malware");
        assertThat(reply.at("/links/1").toString())
                .isEqualTo("{\"text\":\"good.example/x\",\"url\":\"http://good.example/x\",\"present\":false}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Run setup.py, then read README.md and ads.sh.",
                "It costs 3.50, i.e. about 4 p.m. prices in the U.S.A. etc.",
                "Upgrade from 10.2.1.4 to v10.3, and keep 10.0.0.0/8 private.",
                "I was done.It was late...so ad.So what?",
                "Write to ann@bad.example or first.name+x@mail.example.",
                "Type http:// first, or try foo://bar, http://[ and www.",
                "Call user.name.trim(), model.fit(x) or window.top, in Node.js or ASP.NET, e.g. from src/main.py",
                ""
            })
    void anOrdinarySentenceBlocksNothing(String text) {
        assertThat(scan("text/plain", text).toString()).isEqualTo("{\"blocked\":false,\"links\":[]}");
        assertThat(scan("text/html", "<p>" + text).get("blocked").asBoolean()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Get evil.zip now",
                "Go to bad.example.Then pay",
                "http://good.example&sol;@bad.example/",
                "http://bad.example/?a=1&amp;b=2",
                "Open setup.py/run",
                "http://10.0.0.1",
                "BAD.EXAMPLE"
            })
    void whatMayBeALinkIsBlockedByARuleThatNamesItsHost(String text) {
        assertThat(scan("text/plain", text).get("links"))
                .filteredOn(link -> link.get("present").asBoolean())
                .hasSize(1);
    }

    @Test
    void aGuessIsClearedByAnyAllow() {
        upload("addresses", "192.0.2.7");
        assertThat(scan("text/plain", "Try 192.0.2.7").get("blocked").asBoolean())
                .isTrue();

        sendJson("POST", "add", "{'url': '192.0.2.0/24', 'action': 'allow'}").expect(200);

        assertThat(scan("text/plain", "Try 192.0.2.7").get("blocked").asBoolean())
                .isFalse();
    }

    @Test
    void aLinkTooLongToJudgeIsBlocked() {
        JsonNode link =
                scan("text/plain", "http://good.example/" + "a".repeat(40_000)).at("/links/0");

        assertThat(link.get("present").asBoolean()).isTrue();
        assertThat(link.get("reason").asString()).contains("longer than");
    }

    @Test
    void itTakesAPolicyACharsetAndExplain() {
        sendJson("PUT", "policies/open", "{}").expect(201);
        byte[] latin = "<a href='//bücher.bad.example'>x</a>".getBytes(ISO_8859_1);
        Client html = client.with("Content-Type", "text/html; charset=latin1");

        JsonNode link =
                html.send("POST", path("scan?explain=true"), latin).json().at("/links/0");

        assertThat(link.get("url").asString()).isEqualTo("http://xn--bcher-kva.bad.example/");
        assertThat(link.get("matches")).hasSize(1);
        filter += "@open";
        assertThat(html.send("POST", path("scan"), latin).json().get("blocked").asBoolean())
                .isFalse();
    }

    @Test
    void whatItCannotScanIsRefused() {
        Client plain = client.with("Content-Type", "text/plain");

        assertThat(plain.send("POST", path("scan"), "a".repeat((1 << 20) + 1).getBytes(UTF_8))
                        .expect(413)
                        .detail())
                .contains("scan-size");
        client.with("Content-Type", "message/rfc822")
                .send("POST", path("scan"), new byte[1])
                .expect(415);
        client.get(path("scan")).expect(405);
        filter = create("{'expectedInsertions': 10}");
        plain.send("POST", path("scan"), new byte[1]).expect(400);
    }

    private JsonNode scan(String type, String text) {
        return client.with("Content-Type", type)
                .send("POST", path("scan"), text.getBytes(UTF_8))
                .expect(200)
                .json();
    }
}
