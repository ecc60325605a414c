package dev.urlsieve.scrapy;

import static java.util.Collections.frequency;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import dev.urlsieve.testing.LocalSite;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ScrapyRequestsIT extends ScrapyStory {
    @Test
    void aStartUrlIsFetchedOnEachRunEvenIfItOnceFailed() throws Exception {
        serve(path -> path.equals("/") && isFirstVisit(path) ? LocalSite.status(503) : links("/a"));

        start("/", "RETRY_ENABLED=0").log();
        assertFinishes(start("/"));
        assertFinishes(start("/"));

        assertThat(fetched()).containsExactly("/", "/", "/a", "/");
    }

    @Test
    void checkAndFetchWorkAndMarkAndTakeNothing() throws Exception {
        serve(path -> links("/a"));
        admin.answers(filter, "queue/add", List.of(site.url("/waiting")));

        Scrapy.Crawl check = run(List.of("check"), Map.of("CONTRACT_URL", site.url("/")));
        assertThat(check.log()).contains("Ran 1 contract", "Returned 1 requests");
        assertThat(check.process().exitValue()).isOne();
        assertThat(run(List.of("fetch", site.url("/b")), Map.of()).log()).contains("<a href='/a'>");

        assertThat(fetched()).containsExactly("/", "/b");
        assertThat(admin.stats(filter).get("insertions").asInt()).isOne();
        assertThat(queue().get("waiting").asInt()).isOne();
    }

    @Test
    void filtersRedirectsButNotRetriesOrTheAuthorsDontFilter() throws Exception {
        serve(path -> switch (path) {
            case "/" -> links("/home");
            case "/home" ->
                isFirstVisit(path)
                        ? html("<a href=/flaky></a><a href=/moved></a><a class=again href=/home></a>")
                        : links();
            case "/flaky" -> isFirstVisit(path) ? LocalSite.status(503) : redirect("/home");
            default -> redirect("/home");
        });

        assertFinishes(start("/"));

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/home", "/home", "/flaky", "/flaky", "/moved");
    }

    @Test
    void followsARedirectToWhatTheFilterTakesForTheSamePage() throws Exception {
        admin.sendJson("POST", "/v1/filters/" + filter + "/clear", "{\"dropParams\": [\"sid\"]}")
                .expect(200);
        serve(path -> switch (path) {
            case "/" -> links("/a", "/b");
            case "/a" -> redirect("/a?sid=1");
            case "/b" -> isFirstVisit(path) ? redirect("/cookie") : links();
            case "/cookie" -> redirect("/b");
            default -> links();
        });

        assertFinishes(start("/"));

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/a", "/a?sid=1", "/b", "/cookie", "/b");
    }

    @Test
    void whatRunsOutOfRetriesOrRaisesIsKeptAsFailedAndCanBeRetried() throws Exception {
        serve(path -> switch (path) {
            case "/" -> links("/down", "/cut", "/gone", "/raises", "/proxy", "/ignored", "/parent");
            case "/parent" -> html("<a class=lambda href=/local></a>");
            case "/local" -> LocalSite.status(500);
            case "/down" -> LocalSite.status(500);
            case "/cut" -> HttpExchange::close;
            case "/raises" -> html("<a class=raise href=/></a>");
            default -> LocalSite.status(404);
        });

        assertThat(start("/", "DOWNLOADER_MIDDLEWARES={\"spider.BrokenProxy\": 1}")
                        .log())
                .contains("5 requests are kept as failed", "'urlsieve/failed': 5");
        assertThat(admin.get("/v1/filters/" + filter + "/queue/failed").json().findValuesAsString("url"))
                .containsExactlyInAnyOrderElementsOf(Stream.of("/down", "/cut", "/raises", "/proxy", "/parent")
                        .map(site::url)
                        .toList());

        serve(path -> links());
        admin.sendJson("POST", "/v1/filters/" + filter + "/queue/retry", "").expect(200);
        assertFinishes(start("/"));
        assertThat(queue().valueStream()).allMatch(count -> count.asInt() == 0);
    }

    @Test
    void aPageThatClosesTheSpiderWaitsForTheNextRun() throws Exception {
        serve(path ->
                path.equals("/") ? links("/a") : isFirstVisit(path) ? html("<a class=close href=/></a>") : links());

        assertThat(start("/").log()).contains("'finish_reason': 'banned'");
        assertFinishes(start("/"));

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/a", "/", "/a");
    }

    @Test
    void storesAGetUnderItsUrlAndAPostWholeAndKeepsALambdaLocal() throws Exception {
        serve(path -> switch (path) {
            case "/" -> html("<a href=/get></a><a class=post id=x href=/form></a><a class=post id=y href=/form></a>");
            case "/get" -> html("<a class=lambda href=/local></a><a class=lambda href=/local></a>");
            default -> links();
        });

        assertThat(start("/").log())
                .contains("POST q=x 1", "POST q=y 1", "stays in this process", "'urlsieve/unshared': 1");

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/get", "/form", "/form", "/local");
        assertThat(admin.answers(filter, "check", List.of(site.url("/get"), site.url("/form"), site.url("/local"))))
                .isEqualTo("100");
    }

    @Test
    void aLocalRequestIsFoundAgainAfterAKill() throws Exception {
        serve(path -> switch (path) {
            case "/" -> links("/parent");
            case "/parent" -> html("<a class=lambda href=/local></a>");
            default -> isFirstVisit(path) ? LocalSite.stalling("") : links();
        });
        try (Scrapy.Crawl killed = start("/", "URLSIEVE_LEASE=2s")) {
            await().atMost(Duration.ofMinutes(1)).until(() -> fetched().contains("/local"));
            await().during(Duration.ofSeconds(3))
                    .until(() -> queue().get("leased").asInt() == 1);
        }

        assertFinishes(start("/"));

        assertThat(frequency(fetched(), "/local")).isEqualTo(2);
    }

    @Test
    void anItemFromElsewhereIsAGetOrFailsAndRunsNoCode() throws Exception {
        serve(path -> links());
        admin.sendJson(
                        "POST",
                        "/v1/filters/" + filter + "/queue/add",
                        JsonMapper.shared()
                                .writeValueAsString(Map.of(
                                        "items",
                                        List.of(
                                                Map.of("url", site.url("/plain")),
                                                Map.of("url", site.url("/text"), "data", "no JSON"),
                                                Map.of(
                                                        "url",
                                                        site.url("/class"),
                                                        "data",
                                                        "{\"_class\": \"os.system\"}")))))
                .expect(200);

        assertThat(start("/").log()).contains("is no kind of request");

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/plain");
        assertThat(queue().get("failed").asInt()).isEqualTo(2);
    }

    @Test
    void usesTheCrawlersFingerprinter() throws Exception {
        serve(path -> links("/a?session=1", "/a?session=2"));

        assertFinishes(start("/", "REQUEST_FINGERPRINTER_CLASS=spider.PathFingerprinter"));

        assertThat(fetched()).containsExactly("/", "/a?session=1");
    }

    @Test
    void logsAndCountsAsTheStockFilterDoes() throws Exception {
        serve(path -> path.equals("/") ? links("/a", "/a", "/a") : links());

        List<String> stock = duplicateLines("SCHEDULER=scrapy.core.scheduler.Scheduler", "DUPEFILTER_DEBUG=1");

        assertThat(duplicateLines("DUPEFILTER_DEBUG=1")).hasSize(3).isEqualTo(stock);
        assertThat(duplicateLines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("no more duplicates will be shown"),
                        line -> assertThat(line).contains("'dupefilter/filtered': 3"));
    }

    private List<String> duplicateLines(String... settings) throws Exception {
        return start("/", settings)
                .log()
                .lines()
                .filter(line -> line.contains("Filtered duplicate") || line.contains("dupefilter/"))
                .map(line -> line.replaceFirst("^[-\\d :]+", ""))
                .toList();
    }

    private boolean isFirstVisit(String path) {
        return frequency(fetched(), path) == 1;
    }
}
