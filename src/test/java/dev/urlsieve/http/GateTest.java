package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.RawRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest extends ApiTest {
    private static final String CLEAN = "X-Original-URL: https://site.example/open";

    @BeforeEach
    void createBlacklist() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 1000}");
        client.answers(filter, "add", List.of("https://site.example/private", "https://bücher.example/größe"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            site.example      | /open                     | 200
            site.example:8443 | /open?a=\\&b=/../          | 200
            [2001:db8::1]:80  | /a..b/.../..c/100%25      | 200
            bücher.example    | /klein                    | 200
            bücher.example    | /größe                    | 403
            site.example      | /private                  | 403
            SITE.example.:81  | //%70rivate               | 403
            site.example      | /open#/../private         | 403
            site.example      | /open?a#b                 | 403
            site.example      | /a\\b                      | 403
            site.example      | /a b                      | 403
            site.example      | /a//../open               | 403
            site.example      | /a/..                     | 403
            site.example      | /a/..;/open               | 403
            site.example      | /a%5c.%2E%5Copen          | 403
            site.example      | /a/%25%32%65%252e/open    | 403
            site.example      | /a/%252525252525252525252e | 403
            site.example?     | /private                  | 403
            site.example#     | /private                  | 403
            site.example\\a    | /private                  | 403
            a@site.example    | /open                     | 403
            a.example,b       | /open                     | 403
            site.example:http | /open                     | 403
            ''                | /site.example/open        | 403
            """)
    void bothRoutesLetThroughOnlyWhatIsCleanAndHasOneReading(String host, String target, int status)
            throws IOException {
        assertThat(ask("nginx", "X-Original-URL: https://" + host + target)).isEqualTo(status);
        assertThat(ask("forwarded", "X-Forwarded-Host: " + host, "X-Forwarded-Uri: " + target))
                .isEqualTo(status);
    }

    @Test
    void aMissingRepeatedOrMisshapenHeaderIsDenied() throws IOException {
        String host = "X-Forwarded-Host: site.example";
        String uri = "X-Forwarded-Uri: /open";

        assertThat(List.of(
                        ask("nginx", host, uri),
                        ask("nginx", CLEAN, CLEAN),
                        ask("nginx", "X-Original-URL: site.example/open"),
                        ask("nginx", CLEAN + "a".repeat(40_000)),
                        ask("forwarded", CLEAN),
                        ask("forwarded", host),
                        ask("forwarded", uri),
                        ask("forwarded", host, host, uri),
                        ask("forwarded", host, uri, uri),
                        ask("forwarded", host + "/open?", "X-Forwarded-Uri: /private"),
                        ask("forwarded", host, "X-Forwarded-Uri: .other.example/private"),
                        ask("forwarded", host, "X-Forwarded-Uri: http://site.example/open")))
                .containsOnly(403);
    }

    @Test
    void bytesThatAreNotUtf8AreDenied() throws IOException {
        String request = "GET " + path("gate/nginx") + " HTTP/1.0\r\n" + CLEAN + "ÿ\r\n\r\n";
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));

            assertThat(socket.getInputStream().readAllBytes())
                    .asString(ISO_8859_1)
                    .startsWith("HTTP/1.1 403");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "HEAD", "POST", "OPTIONS", "PROPFIND"})
    void answersAnyMethodWithoutItsQueryOrItsBody(String method) throws IOException {
        String line = method + " " + path("gate/nginx?url=https://site.example/private&a=%zz");
        try (RawRequest request = new RawRequest(
                port,
                line,
                "Host: site.example",
                "Origin: https://page.example",
                "Content-Type: application/x-www-form-urlencoded",
                "Content-Length: 10",
                CLEAN)) {
            assertThat(request.statusLine()).isEqualTo("HTTP/1.1 200");
        }
    }

    @Test
    void aDenialTellsTheVisitorNothing() {
        Client.Reply reply = client.with("X-Original-URL", "https://site.example/private")
                .get(path("gate/nginx"))
                .expect(403);

        assertThat(reply.detail()).isEqualTo("This address is blocked.");
        assertThat(reply.text()).doesNotContain("site.example");
        assertThat(reply.headers().firstValue("Cache-Control")).hasValue("no-store");
    }

    @Test
    void onlyABlacklistHasAGate() {
        assertThat(client.get("/v1/filters/seen/gate/nginx").expect(404).detail())
                .contains("not a blacklist");
        assertThat(client.get("/v1/filters/absent/gate/nginx").expect(404).detail())
                .contains("no filter named");
    }

    @Test
    void isCountedAndTimedWithoutASeriesForEachMethod() throws IOException {
        stickToOneMember();
        RawRequest.exchange(port, "MADEUP " + path("gate/nginx"), "Host: localhost", CLEAN);

        await().untilAsserted(
                        () -> assertThat(client.get("/actuator/prometheus").text())
                                .contains("urlsieve_checks_total{filter=\"" + filter + "\",result=\"absent\"} 1.0")
                                .containsPattern("method=\"UNKNOWN\".*status=\"200\",uri=\"[^\"]*/gate/nginx\"")
                                .doesNotContain("MADEUP"));
    }

    private int ask(String route, String... headers) throws IOException {
        String[] all =
                Stream.concat(Stream.of("Host: localhost"), Stream.of(headers)).toArray(String[]::new);
        return Integer.parseInt(
                RawRequest.exchange(port, "GET " + path("gate/" + route), all).substring(9, 12));
    }
}
