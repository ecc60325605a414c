package dev.urlsieve.subscription;

import static dev.urlsieve.subscription.TestBlacklist.INTERVAL;
import static dev.urlsieve.testing.LocalSite.page;
import static dev.urlsieve.testing.LocalSite.stalling;
import static dev.urlsieve.testing.LocalSite.status;
import static dev.urlsieve.testing.TestFiles.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpHandler;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.LocalSite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WebFeedTest {
    private static final String MODIFIED = "Fri, 01 Jan 2027 00:00:00 GMT";
    private static final String NEW = "new.example\n";

    private LocalSite site;
    private TestBlacklist blacklist;
    private String url;
    private Subscription subscription;

    @BeforeEach
    void loadTheOldEdition(@TempDir Path folder) throws IOException {
        site = new LocalSite();
        site.answer(page("old.example\n", "ETag", "\"1\"", "Last-Modified", MODIFIED));
        blacklist = new TestBlacklist(folder);
        url = site.url("/secret?token=secret").replace("//", "//user:secret@");
        subscription = blacklist.subscribe(url);
        assertThat(subscription.firstDelay()).isZero();
        assertThat(subscription.refresh()).isEqualTo(INTERVAL);
    }

    @AfterEach
    void close() throws IOException {
        site.close();
        blacklist.close();
    }

    @Test
    void asksWhetherTheFeedHasChanged() {
        blacklist.clock.advance(INTERVAL);
        assertThat(subscription.age()).isEqualTo(INTERVAL);
        site.answer(status(304));

        subscription.refresh();

        assertThat(site.lastRequest().headers().getFirst("If-None-Match")).isEqualTo("\"1\"");
        assertThat(site.lastRequest().headers().getFirst("If-Modified-Since")).isEqualTo(MODIFIED);
        assertThat(subscription.age()).isZero();
        assertThat(blacklist.source().lastRefresh()).isEqualTo(blacklist.clock.instant());
        assertThat(blacklist.oldAndNew()).isEqualTo("10");
    }

    @Test
    void followsARedirectWithoutThePasswordAndUnpacksWhatItFinds() throws IOException {
        try (LocalSite mirror = new LocalSite()) {
            mirror.answer(page(gzip(gzip(NEW.getBytes(UTF_8))), "Content-Encoding", "gzip"));
            site.answer(status(302, "Location", mirror.url("/list.gz")));

            subscription.refresh();

            assertThat(blacklist.oldAndNew()).isEqualTo("01");
            assertThat(site.lastRequest().headers().getFirst("Authorization")).startsWith("Basic ");
            assertThat(mirror.lastRequest().headers().getFirst("Authorization")).isNull();
        }
    }

    @Test
    void waitsOutTheIntervalUnlessTheAddressHasChanged() {
        blacklist.clock.advance(Duration.ofSeconds(20));
        Subscription moved = blacklist.subscribe(site.url("/moved"));

        assertThat(blacklist.subscribe(url).firstDelay()).hasSeconds(40);
        assertThat(moved.firstDelay()).isZero();
        moved.refresh();
        assertThat(site.lastRequest().headers().getFirst("If-None-Match")).isNull();
    }

    @Test
    void aDroppedSourceIsFetchedWholeAgain() {
        blacklist.sources().drop("list");
        site.answer(status(304));

        subscription.refresh();

        assertThat(site.lastRequest().headers().getFirst("If-None-Match")).isNull();
        assertThat(blacklist.source().lastError()).contains("304");
    }

    static Stream<Arguments> failures() {
        byte[] large = NEW.repeat(1000).getBytes(UTF_8);
        byte[] packed = gzip(NEW.getBytes(UTF_8));
        HttpHandler cutOff = exchange -> {
            stalling(NEW).handle(exchange);
            throw new IOException("The server drops the connection");
        };
        return Stream.of(
                Arguments.of("status 500", status(500)),
                Arguments.of("status 206", status(206)),
                Arguments.of("more than 5 times", status(307, "Location", "/secret")),
                Arguments.of("cut off", cutOff),
                Arguments.of("cut off", page(Arrays.copyOf(packed, packed.length - 4))),
                Arguments.of("blacklist-import-size", page(large)),
                Arguments.of("blacklist-import-size", page(gzip(large))),
                Arguments.of("HTML", page("<!DOCTYPE html>\n<html>Sign in to get /secret</html>\n")),
                Arguments.of("rule", page("unknown token=secret\n")),
                Arguments.of("JSON", page("{\"token\": secret,\n\"a\": 1}\n")),
                Arguments.of(
                        "error message",
                        page("{\"error\": \"quota exceeded\", \"url\": \"https://a.example/secret\"}")),
                Arguments.of(
                        "column=", page("{\"a\": [\"a.example\"], \"https://a.example/?secret\": [\"b.example\"]}")),
                Arguments.of("turn into an allow list", page("{\"blacklist\": [], \"whitelist\": [\"old.example\"]}")),
                Arguments.of("cancelled", page("||a.example^\n||a.example^$badfilter\n@@||old.example^")),
                Arguments.of("not text", page(new byte[] {'4', '.', 'w', '\n', 0})),
                Arguments.of("rule", page("")));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aFailedRefreshKeepsTheOldRulesAndSaysWhy(String reason, HttpHandler server) {
        site.answer(server);

        subscription.refresh();

        assertThat(blacklist.oldAndNew()).isEqualTo("10");
        assertThat(blacklist.source().lastError()).contains(reason).doesNotContain("secret");
        assertThat(subscription.failures()).isOne();
    }

    @Test
    void aStalledBodyRunsIntoTheTimeLimit() {
        site.answer(stalling(NEW));

        blacklist.timeout = Duration.ofMillis(500);
        blacklist.subscribe(url).refresh();

        assertThat(blacklist.source().lastError()).contains("feed-timeout");
        assertThat(blacklist.oldAndNew()).isEqualTo("10");
    }

    @Test
    void backsOffUpToTheIntervalAndStartsOverAfterASuccess() {
        site.answer(status(503));
        assertThat(Stream.generate(subscription::refresh).limit(5).map(Duration::toSeconds))
                .containsExactly(10L, 20L, 40L, 60L, 60L);

        site.answer(page(NEW));
        subscription.refresh();
        assertThat(blacklist.source().lastError()).isNull();

        site.close();
        assertThat(subscription.refresh()).hasSeconds(10);
        assertThat(blacklist.source().lastError()).contains("could not be reached");
    }

    @Test
    void staysAwayForAsLongAsTheServerAsks() {
        site.answer(status(429, "Retry-After", "3600"));
        assertThat(subscription.refresh()).hasHours(1);
        String later = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                blacklist.clock.instant().plus(Duration.ofHours(2)).atZone(ZoneOffset.UTC));
        site.answer(status(503, "Retry-After", later));
        assertThat(subscription.refresh()).isBetween(Duration.ofMinutes(119), Duration.ofHours(2));
    }

    @Test
    void aRefusedFileIsNotFetchedAgainBeforeTheInterval() {
        site.answer(page("nothing usable"));
        assertThat(subscription.refresh()).isEqualTo(INTERVAL);
    }

    @Test
    void holdsAFeedThatCollapsesUntilThatIsAccepted() {
        site.answer(page("old.example\n" + String.join("\n", Batches.numbered("a", 0, 199))));
        subscription.refresh();
        site.answer(page("old.example\nword\n" + String.join("\n", Batches.numbered("b", 0, 99))));
        subscription.refresh();
        assertThat(blacklist.source().rules()).isEqualTo(100);
        assertThat(blacklist.source().skipped().reasons())
                .singleElement()
                .matches(it -> it.line() == 2 && it.reason().contains("bare word"));

        site.answer(page(NEW));
        assertThat(subscription.refresh()).isEqualTo(INTERVAL);
        assertThatThrownBy(() -> subscription.refreshNow(false, rules -> {}))
                .hasMessageContaining("from 100 rules to 1");
        assertThat(blacklist.oldAndNew()).isEqualTo("10");
        assertThat(blacklist.source().lastError()).contains("held", "acceptShrink");
        assertThat(subscription.failures()).isEqualTo(2);

        subscription.refreshNow(true, rules -> {});
        assertThat(blacklist.oldAndNew()).isEqualTo("01");
        assertThat(blacklist.source().lastError()).isNull();
    }

    @Test
    void callsNoUrlCleanUntilARequiredFeedHasLoaded() {
        blacklist.sources().drop("list");
        site.answer(status(500));
        blacklist.subscribe(url, "required", "false").refresh();
        assertThat(blacklist.oldAndNew()).isEqualTo("00");

        Subscription required = blacklist.subscribe(url);
        assertThat(required.isAwaited()).isTrue();
        assertThatThrownBy(blacklist::oldAndNew).hasMessageContainingAll("'list'", "status 500");
        site.answer(page(NEW));
        required.refresh();
        assertThat(blacklist.oldAndNew()).isEqualTo("01");
        assertThat(blacklist.subscribe(site.url("/moved")).isAwaited()).isFalse();
    }

    @Test
    void isReadAgainAtOnceAfterAnUpgradeOrWithOtherSettings() {
        assertThat(blacklist.subscribe(url).firstDelay()).isPositive();
        assertThat(blacklist.subscribe(url, "scope", "host").firstDelay()).isZero();

        String formatOne = Hashing.sha256().hashString(url, UTF_8) + "\n\"1\"\n" + MODIFIED;
        blacklist
                .sources()
                .replace(
                        "list",
                        sink -> sink.add(new Target(Scope.HOST, "old.example"), Tier.BLOCK),
                        new Loading(Loading.Cause.REFRESH, formatOne, 1, null, Mode.ENFORCE, ""));
        assertThat(subscription.firstDelay()).isZero();
        subscription.refresh();
        assertThat(site.lastRequest().headers().getFirst("If-None-Match")).isNull();
    }

    @Test
    void sendsItsHeadersToItsOwnServerAlone() throws IOException {
        try (LocalSite mirror = new LocalSite()) {
            mirror.answer(page(NEW));
            site.answer(exchange -> status(
                            302,
                            "Location",
                            exchange.getRequestURI().getQuery() == null ? "?token=a%2Fb" : mirror.url("/"))
                    .handle(exchange));
            blacklist
                    .subscribe(site.url("/d/list"), "headers.Auth-Key", "secret", "headers.User-Agent", "ours")
                    .refresh();

            assertThat(site.lastRequest().target()).hasToString("/d/list?token=a%2Fb");
            assertThat(site.lastRequest().headers().getFirst("Auth-Key")).isEqualTo("secret");
            assertThat(site.lastRequest().headers().get("User-Agent")).containsExactly("ours");
            assertThat(mirror.lastRequest().headers().getFirst("Auth-Key")).isNull();
            assertThat(blacklist.oldAndNew()).isEqualTo("01");
        }
    }

    @Test
    void goesThroughTheProxyThatTheEnvironmentNames() throws IOException {
        try (LocalSite proxy = new LocalSite()) {
            proxy.answer(exchange -> (exchange.getRequestHeaders().containsKey("Proxy-Authorization")
                            ? page(NEW)
                            : status(407, "Proxy-Authenticate", "Basic realm=\"p\""))
                    .handle(exchange));
            blacklist.environment.put("HTTP_PROXY", proxy.url("").replace("//", "//me:pass@"));
            blacklist.subscribe(site.url("/list")).refresh();
            assertThat(proxy.lastRequest().target()).hasToString(site.url("/list"));
            assertThat(blacklist.oldAndNew()).isEqualTo("01");

            blacklist.environment.put("no_proxy", "other.example, 127.0.0.1");
            blacklist.subscribe(site.url("/direct")).refresh();
            assertThat(blacklist.oldAndNew()).isEqualTo("10");
        }
    }

    @Test
    void asksTheHttpsProxyForATunnel() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            proxy.setSoTimeout(30_000);
            blacklist.environment.put("HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort());
            Subscription secure = blacklist.subscribe(site.url("/list").replace("http:", "https:"));
            CompletableFuture<Duration> refresh = CompletableFuture.supplyAsync(secure::refresh);
            try (Socket tunnel = proxy.accept()) {
                assertThat(new BufferedReader(new InputStreamReader(tunnel.getInputStream(), UTF_8)).readLine())
                        .startsWith("CONNECT 127.0.0.1:" + site.port());
            }
            refresh.join();
        }
    }

    @Test
    void stoppingEndsADownloadAndIsNoFailure() {
        site.answer(stalling(NEW));
        CompletableFuture<Duration> refresh = CompletableFuture.supplyAsync(subscription::refresh);
        await().until(() -> site.requests().size() == 2);

        subscription.stop();

        await().until(refresh::isDone);
        assertThat(subscription.failures()).isZero();
        assertThat(blacklist.source().lastError()).isNull();
    }
}
