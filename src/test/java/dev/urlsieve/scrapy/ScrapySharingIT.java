package dev.urlsieve.scrapy;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpHandler;
import dev.urlsieve.testing.LossyRelay;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScrapySharingIT extends ScrapyStory {
    private static final int PAGES = 200;
    private static final List<String> ALL =
            IntStream.range(0, PAGES).mapToObj(page -> "/" + page).toList();

    @Test
    void twoSpidersFetchEachPageOnceBetweenThem() throws Exception {
        CountDownLatch bothStarted = new CountDownLatch(2);
        serve(path -> {
            bothStarted.countDown();
            assertThat(Uninterruptibles.awaitUninterruptibly(bothStarted, 1, MINUTES))
                    .isTrue();
            return crossLinks(path);
        });
        try (Scrapy.Crawl first = start("/0", "USER_AGENT=first");
                Scrapy.Crawl second = start("/77", "USER_AGENT=second")) {
            assertThat(first.log() + second.log()).doesNotContain("ERROR", "secret");
        }
        assertThat(fetched()).containsExactlyInAnyOrderElementsOf(ALL);
        for (String spider : List.of("first", "second")) {
            assertThat(site.requests())
                    .filteredOn(it -> spider.equals(it.headers().getFirst("User-Agent")))
                    .hasSizeGreaterThan(5);
        }
    }

    @Test
    void aLostReplyDropsNoPage() throws Exception {
        serve(ScrapySharingIT::crossLinks);
        AtomicInteger adds = new AtomicInteger();
        try (LossyRelay relay = new LossyRelay(
                service.port(), reply -> reply.contains("\"added\":true") && adds.incrementAndGet() % 10 < 2)) {
            assertThat(start("/0", "URLSIEVE_SERVER=" + relay.url()).log()).doesNotContain("ERROR");
            assertThat(fetched()).containsExactlyInAnyOrderElementsOf(ALL);
            assertThat(relay.lost).hasValueGreaterThan(PAGES / 10);
            assertThat(relay.connections).hasValue(relay.lost.get() + 1);
        }
    }

    @Test
    void goesOnAloneOnceRetriesRunOut() throws Exception {
        serve(ScrapySharingIT::crossLinks);
        try (LossyRelay relay = new LossyRelay(service.port(), reply -> reply.contains("\"added\":true"))) {
            assertThat(start("/0", "URLSIEVE_SERVER=" + relay.url(), "URLSIEVE_RETRY_SECONDS=1")
                            .log())
                    .contains("ERROR: Filtering in this process alone", "'urlsieve/unshared': " + PAGES)
                    .doesNotContain("secret");
        }
        assertThat(fetched()).containsExactlyInAnyOrderElementsOf(ALL);
    }

    @Test
    void sharesAgainWhenTheFilterIsBack() throws Exception {
        serve(path -> {
            if (path.equals("/")) {
                admin.delete(filter).expect(204);
                return links("/alone");
            }
            if (path.equals("/alone")) {
                admin.create(filter, "{\"normalize\": \"none\", \"expectedInsertions\": 100}")
                        .expect(201);
            }
            return links("/alone", "/shared");
        });
        // The delay outlasts the time spent alone.
        String log = start("/", "URLSIEVE_RETRY_SECONDS=1", "DOWNLOAD_DELAY=2", "RANDOMIZE_DOWNLOAD_DELAY=0")
                .log();
        assertThat(log).contains("answered 404", filter + " again");
        assertThat(fetched()).containsExactly("/", "/alone", "/shared");
    }

    private static HttpHandler crossLinks(String path) {
        int page = Integer.parseInt(path.substring(1));
        return links(IntStream.rangeClosed(1, 8)
                .mapToObj(i -> ALL.get((page * i + i) % PAGES))
                .toArray(String[]::new));
    }
}
