package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.ProxyProcess;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag(ServiceProcess.E2E)
class ProxiesIT {
    private static final String HOST = "Host: site.example";
    private static final String KEY = "read-secret";

    /** Some server takes each for a page in /private. */
    private static final List<String> DISGUISES = List.of(
            "/%70rivate/a",
            "//private/a",
            "/open/../private/a",
            "/open/%2e%2e/private/a",
            "/open%2F..%2Fprivate/a",
            "/open#/../private/a",
            "/private/..\\open",
            "/private/%252e%252e/open",
            "/private%2Fa/../private");

    @TempDir
    Path folder;

    private LocalSite site;
    private int port;

    @ParameterizedTest
    @CsvSource({"nginx, 500", "caddy, 502", "traefik, 500"})
    void guardsASite(String name, int statusWhenDown) throws IOException {
        try (LocalSite started = new LocalSite();
                ServiceProcess service = ServiceProcess.start(
                        folder, "--urlsieve.keys.read=" + KEY, "--urlsieve.keys.write=write-secret");
                ProxyProcess proxy = new ProxyProcess(name, folder, service.port(), started.port(), KEY)) {
            site = started;
            port = proxy.port();
            site.answer(LocalSite.page("welcome"));
            service.client()
                    .with("X-API-Key", "write-secret")
                    .answers("blacklist", "add", List.of("site.example/private", "http://site.example/page?id=1"));
            proxy.awaitRoutes();

            letsCleanRequestsThrough();
            deniesBlockedPages();
            believesNoHeaderOfTheVisitor();
            keepsItsConnectionTo(service.port());

            service.kill();
            assertThat(denied("GET /open", HOST)).startsWith("HTTP/1.1 " + statusWhenDown);
        }
    }

    private void letsCleanRequestsThrough() throws IOException {
        for (String target : List.of("/open", "/privateer", "/page?id=2", "/open?next=../private&url=x")) {
            assertThat(visit("GET " + target, HOST)).as(target).endsWith("welcome");
        }
        try (RawRequest post = new RawRequest(port, "POST /form", HOST, "Content-Length: 3")) {
            post.send("a=b");
            assertThat(post.reply()).endsWith("welcome");
        }
        try (RawRequest upload = new RawRequest(port, "POST /upload", HOST, "Content-Length: 2000000")) {
            upload.send(new byte[2_000_000]);
            assertThat(upload.reply()).endsWith("welcome");
        }
        // The test's site refuses such a query itself, in words of its own.
        assertThat(visit("GET /open?a={b|c}", HOST)).contains("URISyntaxException");
        assertThat(site.requests())
                .allSatisfy(request -> assertThat(request.headers().values()).noneMatch(it -> it.contains(KEY)));
    }

    private void deniesBlockedPages() throws IOException {
        assertThat(denied("GET /private/a", HOST)).startsWith("HTTP/1.1 403").doesNotContain("private");
        assertThat(denied("DELETE /page?id=1", HOST)).startsWith("HTTP/1.1 403");
        assertThat(denied("GET /private/a", "Host: SITE.example:8443")).startsWith("HTTP/1.1 403");
        assertThat(denied("GET http://site.example/private/a", "Host: other.example"))
                .startsWith("HTTP/1.1 403");
        for (String host : List.of("other.example", "site.example.", "site.example?", "site.example:1@other.example")) {
            assertThat(denied("GET /private/a", "Host: " + host)).startsWith("HTTP/1.1 4");
        }
        for (String target : DISGUISES) {
            assertThat(denied("GET " + target, HOST)).as(target).startsWith("HTTP/1.1 4");
        }
    }

    private void believesNoHeaderOfTheVisitor() throws IOException {
        for (String header : List.of(
                "X-Original-URL: http://site.example/open",
                "X-Forwarded-Host: other.example",
                "X-Forwarded-Uri: /open",
                "X-API-Key: made-up",
                "Authorization: Bearer made-up")) {
            assertThat(denied("GET /private/a", HOST, header)).as(header).startsWith("HTTP/1.1 403");
            assertThat(visit("GET /open", HOST, header)).as(header).endsWith("welcome");
        }
        assertThat(denied("GET /private/a", HOST, "Connection: X-Forwarded-Uri, X-Original-URL, X-API-Key"))
                .startsWith("HTTP/1.1 4");
    }

    private void keepsItsConnectionTo(int servicePort) throws IOException {
        Set<String> before = connections(servicePort);
        for (int i = 0; i < 20; i++) {
            visit("GET /open", HOST);
            visit("GET /private", HOST);
        }
        Set<String> opened = connections(servicePort);
        opened.removeAll(before);
        assertThat(opened).as("new connections for 40 requests").hasSizeLessThan(10);
    }

    /** The callers' ports. Linux lists a closed connection for another minute. */
    private static Set<String> connections(int servicePort) throws IOException {
        Pattern ends = Pattern.compile(":%1$04X \\w+:(\\w{4}) |:(\\w{4}) \\w+:%1$04X ".formatted(servicePort));
        List<String> tables = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            tables.add(Files.exists(table) ? Files.readString(table) : "");
        }
        Set<String> ports = new HashSet<>();
        ends.matcher(String.join("\n", tables))
                .results()
                .forEach(it -> ports.add(it.group(1) != null ? it.group(1) : it.group(2)));
        assertThat(ports).isNotEmpty();
        return ports;
    }

    private String denied(String requestLine, String... headers) throws IOException {
        int served = site.requests().size();
        String reply = visit(requestLine, headers);
        assertThat(site.requests()).as("%s %s", requestLine, List.of(headers)).hasSize(served);
        assertThat(reply).as(requestLine).doesNotContain("URISyntaxException");
        return reply;
    }

    private String visit(String requestLine, String... headers) throws IOException {
        return RawRequest.exchange(port, requestLine, headers);
    }
}
