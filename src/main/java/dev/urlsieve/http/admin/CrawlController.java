package dev.urlsieve.http.admin;

import com.google.common.collect.Lists;
import dev.urlsieve.dedup.Profile;
import dev.urlsieve.engine.CrawlQueue;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import dev.urlsieve.queue.Item;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a crawl's operator asks of a seen-set: how far its queue is, what has failed, and what it mostly holds. */
@RestController
@RequestMapping("/v1/filters/{name}")
record CrawlController(Engine engine) {
    record FailedItem(String id, String url, @Nullable String data, int attempts) {
        static FailedItem of(Item item) {
            return new FailedItem(
                    item.id().toString(), item.url().toString(), Objects.toString(item.data(), null), item.attempts());
        }
    }

    record FailedReply(List<FailedItem> items, @Nullable String nextCursor) {}

    @GetMapping("/queue")
    QueueCounts counts(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        return queue(name, Operation.DESCRIBE, exchange).counts();
    }

    @GetMapping("/queue/failed")
    FailedReply failed(@PathVariable String name, @RequestAttribute Exchange exchange) {
        FormFields query = exchange.query("cursor", "limit");
        CrawlQueue.FailedPage page = queue(name, Operation.QUEUE, exchange)
                .failed(query.text("cursor"), ContentsController.pageLimit(query));
        return new FailedReply(Lists.transform(page.items(), FailedItem::of), page.nextCursor());
    }

    @PostMapping("/queue/retry")
    Map<String, Long> retry(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        if (exchange.getLength() > "{}".length()) {
            throw Refusal.invalid("This call takes no body: it queues every failed item again.");
        }
        return Map.of("changed", queue(name, Operation.QUEUE, exchange).retry());
    }

    @GetMapping("/profile")
    Profile profile(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        return engine.get(exchange.caller, Operation.CURATE, name)
                .seenSet("a profile")
                .profile();
    }

    private CrawlQueue queue(String name, Operation operation, Exchange exchange) {
        return engine.get(exchange.caller, operation, name).seenSet("a queue").queue();
    }
}
