package dev.urlsieve.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.SquidProcess;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(ServiceProcess.E2E)
class SquidIT {

    @TempDir
    Path folder;

    private int squidPort;
    private int sitePort;

    @Test
    void blocksAndPassesUrls() throws Exception {
        try (LocalSite site = new LocalSite();
                ServiceProcess service = ServiceProcess.start(
                        folder, "--urlsieve.keys.read=read-secret", "--urlsieve.keys.write=write-secret")) {
            site.answer(LocalSite.page("welcome"));
            sitePort = site.port();
            service.client()
                    .with("X-API-Key", "write-secret")
                    .answers(
                            "blacklist",
                            "add",
                            List.of(
                                    "bad.example",
                                    "site.example/private",
                                    "site.example/a b|é",
                                    "site.example/c%23/x"));
            service.client()
                    .with("X-API-Key", "write-secret")
                    .answers("blacklist", "add?scope=url", List.of("https://site.example:" + sitePort + "/"));
            try (SquidProcess squid =
                    new SquidProcess(folder, service.port(), "blacklist", "site.example bad.example www.bad.example")) {
                squidPort = squid.port;
                await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> status("site.example", "/open") == 200);

                for (String target : List.of("/open", "/privateer", "/a%20b", "/open?next=/private", "/100%25")) {
                    assertThat(status("site.example", target)).as(target).isEqualTo(200);
                }
                int served = site.requests().size();
                for (String target : List.of(
                        "/private/a",
                        "/%70rivate",
                        "/%2570rivate",
                        "/open/../private",
                        "/private#x",
                        "/c%23/x#y",
                        "/private\\x",
                        "/",
                        "/a%20b%7C%C3%A9",
                        "/a%20b|é")) {
                    assertThat(status("site.example", target)).as(target).isEqualTo(403);
                }
                assertThat(status("WWW.bad.example", "/")).isEqualTo(403);
                assertThat(site.requests()).hasSize(served);
                assertThat(tunnelStatus("bad.example")).isEqualTo(403);
                assertThat(tunnelStatus("site.example")).isEqualTo(200);

                assertThat(Threads.together(40, i -> status("site.example", (i % 2 == 0 ? "/open/" : "/private/") + i)))
                        .isEqualTo(IntStream.range(0, 40)
                                .mapToObj(i -> i % 2 == 0 ? 200 : 403)
                                .toList());

                service.kill();
                assertThat(status("site.example", "/while-down")).isEqualTo(403);
            }
        }
    }

    private int status(String host, String target) throws IOException {
        return statusOf("GET http://" + host + ":" + sitePort + target, host);
    }

    private int tunnelStatus(String host) throws IOException {
        return statusOf("CONNECT " + host + ":" + sitePort, host);
    }

    private int statusOf(String requestLine, String host) throws IOException {
        try (RawRequest request = new RawRequest(squidPort, requestLine, "Host: " + host + ":" + sitePort)) {
            return Integer.parseInt(request.statusLine().substring("HTTP/1.1 ".length()));
        }
    }
}
