package dev.urlsieve.scrapy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.LocalSite;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScrapyStartIT extends ScrapyStory {
    @Test
    void createsAFilterNamedAfterTheSpider() throws Exception {
        String name = "scrapy-links__-edde73861b51";
        serve(path -> links("/a"));
        assertThat(start("/", "URLSIEVE_FILTER=", "URLSIEVE_KEY=admin-secret", "URLSIEVE_RECRAWL_AFTER=4d")
                        .log())
                .doesNotContain("secret");
        assertThat(admin.stats(name).path("ttl").asString()).isEqualTo(3 * 86_400 + "s");
        assertThat(admin.answers(name, "check", List.of(site.url("/"), site.url("/a"))))
                .isEqualTo("01");
        admin.delete(name).expect(204);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            URLSIEVE_RECRAWL_AFTER=7d                  | keeps pages for longer than
            URLSIEVE_LEASE=soon                        | URLSIEVE_LEASE is 'soon'
            URLSIEVE_FILTER=blacklist                  | is no dedup filter
            URLSIEVE_FILTER=missing                    | only an admin key may create it
            URLSIEVE_FILTER=a/b                        | URLSIEVE_FILTER is 'a/b'
            URLSIEVE_KEY=unknown-secret                | missing or unknown
            URLSIEVE_KEY=read-secret                   | This call needs a key with the role
            'URLSIEVE_KEY=two\nline-secret'            | URLSIEVE_KEY holds a space, a line break
            URLSIEVE_SERVER=http://me:secret@127.0.0.1 | URLSIEVE_SERVER must look like
            URLSIEVE_RETRY_SECONDS=300                 | not 1 to 180
            """)
    void refusesToStart(String setting, String message) throws Exception {
        assertStops(start("/", setting), message);
    }

    @Test
    void refusesToStartWithoutAServer() throws Exception {
        String stopped;
        try (LocalSite server = new LocalSite()) {
            stopped = server.url("");
        }
        assertStops(start("/", "URLSIEVE_SERVER=" + stopped), "No answer from urlsieve at " + stopped);
    }

    @Test
    void carriesTheKeyAcrossNoRedirect() throws Exception {
        try (LocalSite server = new LocalSite()) {
            server.answer(redirect(site.url("/elsewhere")));
            assertStops(start("/", "URLSIEVE_SERVER=" + server.url("")), "answered 302");
        }
    }

    @Test
    void sendsOnlyPagesThroughAProxy() throws Exception {
        try (LocalSite proxy = new LocalSite()) {
            start("/", Map.of("URLSIEVE_KEY", "write-secret", "http_proxy", proxy.url("")))
                    .log();
            assertThat(proxy.requests()).singleElement().satisfies(request -> {
                assertThat(request.target()).hasToString(site.url("/"));
                assertThat(request.headers().getFirst("X-API-Key")).isNull();
            });
        }
    }

    private void assertStops(Scrapy.Crawl crawl, String message) throws Exception {
        String log = crawl.log().strip();
        assertThat(log).doesNotContain("secret");
        assertThat(log.substring(log.lastIndexOf('\n'))).contains("UrlsieveError", message);
        assertThat(crawl.process().exitValue()).isOne();
        assertThat(fetched()).isEmpty();
    }
}
