package dev.urlsieve.scrapy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.LossyRelay;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ScrapyDupeFilterIT extends ScrapyStory {
    private static final String STOCK = "SCHEDULER=scrapy.core.scheduler.Scheduler";
    private static final String OURS = "DUPEFILTER_CLASS=urlsieve_scrapy.DupeFilter";

    @BeforeEach
    void takeFingerprints() {
        admin.sendJson("POST", "/v1/filters/" + filter + "/clear", "{\"normalize\": \"none\"}")
                .expect(200);
        serve(path -> links("/a", "/b"));
    }

    @Test
    void refusesAQueueInMemoryAndAFilterOfUrls() throws Exception {
        assertThat(start("/", STOCK, OURS).log()).contains("set SCHEDULER=urlsieve_scrapy.Scheduler");
        assertThat(start("/", STOCK, OURS, jobFolder(), "URLSIEVE_FILTER=seen").log())
                .contains("can't hold fingerprints");
        assertThat(fetched()).isEmpty();
    }

    @Test
    void theSchedulerGoesOnWithWhatItHasSeen() throws Exception {
        assertFinishes(start("/", STOCK, OURS, jobFolder()));

        serve(path -> links("/a", "/b", "/c"));
        assertFinishes(start("/"));

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/a", "/b", "/", "/c");
    }

    @Test
    void aLostReplyDropsNoPageAndALostFilterStopsTheCrawl() throws Exception {
        AtomicInteger adds = new AtomicInteger();
        try (LossyRelay relay = new LossyRelay(
                service.port(), reply -> reply.contains("\"added\":true") && adds.incrementAndGet() % 2 == 1)) {
            assertFinishes(start("/", STOCK, OURS, jobFolder(), "URLSIEVE_SERVER=" + relay.url()));
            assertThat(relay.lost).hasValue(2);
        }
        assertThat(fetched()).containsExactlyInAnyOrder("/", "/a", "/b");

        serve(path -> {
            admin.delete(filter);
            return links("/c");
        });
        assertFails(start("/", STOCK, OURS, jobFolder()), "answered 404");
    }

    @Test
    void worksUnderASchedulerLikeThatOfScrapyRedis() throws Exception {
        assertFinishes(start("/", "SCHEDULER=spider.OwnQueue", OURS, "SCHEDULER_PERSIST=1"));
        assertFinishes(start("/", "SCHEDULER=spider.OwnQueue", OURS, "URLSIEVE_KEY=admin-secret"));

        assertThat(fetched()).containsExactlyInAnyOrder("/", "/a", "/b", "/");
        assertThat(admin.stats(filter).get("insertions").asInt()).isZero();
    }

    private String jobFolder() {
        return "JOBDIR=" + folder.resolve(filter);
    }
}
