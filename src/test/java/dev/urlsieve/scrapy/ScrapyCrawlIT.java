package dev.urlsieve.scrapy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.LossyRelay;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whole crawls of a site with redirects and pages that fail at first, through every kind of stop. */
class ScrapyCrawlIT extends ScrapyStory {
    private static final int PAGES = 3_000;

    /** What a spider leases ahead of its downloads, those, and the pages whose links it is storing. */
    private static final int MOST_HELD = 300;

    private final Multiset<Integer> served = ConcurrentHashMultiset.create();
    private final Set<Integer> refusedOnce = ConcurrentHashMap.newKeySet();

    @BeforeEach
    void serveTheSite() {
        serve(path -> {
            if (path.equals("/")) {
                return links("/0");
            }
            int page = Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
            if (path.startsWith("/moved/")) {
                return redirect("/" + page);
            }
            if (page % 97 == 1 && refusedOnce.add(page)) {
                return LocalSite.status(503);
            }
            served.add(page);
            return links(IntStream.of(2 * page + 1, 2 * page + 2, page / 2, page / 3, 0, 1, 2, 3, page % 50, page % 70)
                    .filter(link -> link < PAGES)
                    .mapToObj(link -> (link % 41 == 40 ? "/moved/" : "/") + link)
                    .toArray(String[]::new));
        });
    }

    @Test
    void aCleanStopAndARestartFetchEachPageOnce() throws Exception {
        try (Scrapy.Crawl stopped = start("/")) {
            awaitServed(839);
            stopped.process().destroy();
            assertThat(stopped.log()).contains("'finish_reason': 'shutdown'").doesNotContain("ERROR");
        }
        assertThat(served.size()).isLessThan(PAGES);
        assertThat(queue().get("leased").asInt()).isZero();

        assertFinishes(start("/"));

        assertWhole(0);
    }

    @Test
    void oneOfTwoSpidersIsKilledAndStartedAgain() throws Exception {
        try (Scrapy.Crawl killed = start("/", "USER_AGENT=first", "URLSIEVE_LEASE=4s");
                Scrapy.Crawl other = start("/", "USER_AGENT=second", "URLSIEVE_LEASE=4s")) {
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> fetchedBy("first") > 150 && fetchedBy("second") > 150);
            killed.process().destroyForcibly();
            assertFinishes(start("/"));
            assertFinishes(other);
        }

        assertWhole(MOST_HELD);
    }

    @Test
    void lostRepliesCostNoPage() throws Exception {
        AtomicInteger replies = new AtomicInteger();
        try (LossyRelay relay = new LossyRelay(
                service.port(), reply -> reply.startsWith("HTTP/") && replies.incrementAndGet() % 23 == 0)) {
            assertFinishes(start("/", "URLSIEVE_SERVER=" + relay.url(), "URLSIEVE_LEASE=4s"));

            assertThat(relay.lost).hasValueGreaterThan(3);
        }
        assertWhole(0);
    }

    @Test
    void withTheServiceAwayASpiderFailsAndTheNextRunResumes() throws Exception {
        try (LossyRelay relay = new LossyRelay(service.port(), reply -> served.size() > 500)) {
            assertFails(
                    start("/", "URLSIEVE_SERVER=" + relay.url(), "URLSIEVE_RETRY_SECONDS=1", "URLSIEVE_LEASE=4s"),
                    "No answer from urlsieve");
        }

        assertFinishes(start("/"));

        assertWhole(MOST_HELD);
    }

    @Test
    void aFilterThatIsDeletedStopsTheCrawl() throws Exception {
        try (Scrapy.Crawl crawl = start("/")) {
            awaitServed(200);
            admin.delete(filter).expect(204);
            assertFails(crawl, "answered 404");
        }

        assertThat(served).hasSameSizeAs(served.elementSet()).hasSizeLessThan(PAGES);
    }

    private void awaitServed(int pages) {
        await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(5)).until(() -> served.size() >= pages);
    }

    private long fetchedBy(String agent) {
        return site.requests().stream()
                .filter(it -> agent.equals(it.headers().getFirst("User-Agent")))
                .count();
    }

    private void assertWhole(int mostRepeats) {
        assertThat(served.elementSet()).hasSize(PAGES);
        assertThat(served.size() - PAGES).as("repeats").isLessThanOrEqualTo(mostRepeats);
        assertThat(queue()).hasToString("{\"waiting\":0,\"leased\":0,\"failed\":0}");
    }
}
