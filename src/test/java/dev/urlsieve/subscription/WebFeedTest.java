package dev.urlsieve.subscription;

import static dev.urlsieve.subscription.TestBlacklist.INTERVAL;
import static dev.urlsieve.subscription.TestBlacklist.LIMITS;
import static dev.urlsieve.testing.LocalSite.page;
import static dev.urlsieve.testing.LocalSite.stalling;
import static dev.urlsieve.testing.LocalSite.status;
import static dev.urlsieve.testing.TestFiles.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpHandler;
import dev.urlsieve.testing.LocalSite;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
        subscription = blacklist.subscribe(url, LIMITS);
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
        Subscription moved = blacklist.subscribe(site.url("/moved"), LIMITS);

        assertThat(blacklist.subscribe(url, LIMITS).firstDelay()).hasSeconds(40);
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

        blacklist
                .subscribe(url, new FeedLimits(10_000, 1000, INTERVAL, Duration.ofMillis(500)))
                .refresh();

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
