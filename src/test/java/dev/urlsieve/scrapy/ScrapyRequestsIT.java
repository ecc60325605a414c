package dev.urlsieve.scrapy;

import static java.util.Collections.frequency;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.LocalSite;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScrapyRequestsIT extends ScrapyStory {
    @Test
    void fetchesAStartUrlAgainOnlyIfAsked() throws Exception {
        serve(path -> links("/a"));
        start("/").log();
        assertThat(start("/").log()).contains("Skipped the start URL " + site.url("/"));
        assertThat(fetched()).containsExactly("/", "/a");

        start("/", "URLSIEVE_FILTER_START_URLS=False").log();
        assertThat(fetched()).containsExactly("/", "/a", "/");
    }

    @Test
    void filtersRedirectsButNotRetries() throws Exception {
        serve(path -> switch (path) {
            case "/" -> isFirstVisit(path) ? LocalSite.status(503) : redirect("/home");
            case "/home" -> isFirstVisit(path) ? LocalSite.status(503) : links("/", "/home", "/flaky", "/moved");
            case "/flaky" -> isFirstVisit(path) ? LocalSite.status(503) : redirect("/home");
            default -> redirect("/home");
        });
        start("/").log();
        assertThat(fetched()).containsExactlyInAnyOrder("/", "/", "/home", "/home", "/flaky", "/flaky", "/moved");
    }

    @Test
    void followsAStartUrlThatRedirectsBackToItself() throws Exception {
        serve(path -> switch (path) {
            case "/?b=1&a=2" -> redirect("/?a=2&b=1");
            case "/cookie" -> redirect("/?a=2&b=1");
            default -> isFirstVisit(path) ? redirect("/cookie") : links();
        });
        start("/?b=1&a=2").log();
        assertThat(fetched()).containsExactly("/?b=1&a=2", "/?a=2&b=1", "/cookie", "/?a=2&b=1");
    }

    @Test
    void obeysTheAuthorsDontFilter() throws Exception {
        serve(path -> isFirstVisit(path) ? html("<a class=again href=/>link</a>") : links());
        start("/").log();
        assertThat(fetched()).containsExactly("/", "/");
    }

    @Test
    void usesTheCrawlersFingerprinter() throws Exception {
        serve(path -> links("/a?session=1", "/a?session=2"));
        start("/", "REQUEST_FINGERPRINTER_CLASS=spider.PathFingerprinter").log();
        assertThat(fetched()).containsExactly("/", "/a?session=1");
    }

    @Test
    void logsAndCountsAsTheStockFilterDoes() throws Exception {
        serve(path -> path.equals("/") ? links("/a", "/a", "/a") : links());
        List<String> stock = duplicateLines("DUPEFILTER_CLASS=scrapy.dupefilters.RFPDupeFilter", "DUPEFILTER_DEBUG=1");
        assertThat(duplicateLines("DUPEFILTER_DEBUG=1")).hasSize(3).isEqualTo(stock);
        assertThat(duplicateLines("URLSIEVE_FILTER_START_URLS=False"))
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
