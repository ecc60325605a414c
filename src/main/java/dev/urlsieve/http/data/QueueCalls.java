package dev.urlsieve.http.data;

import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.CrawlQueue;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.ItemJson;
import dev.urlsieve.http.body.Problems;
import dev.urlsieve.http.body.Replies;
import dev.urlsieve.http.body.Traffic;
import dev.urlsieve.http.body.WholeBody;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import java.util.List;
import org.springframework.stereotype.Component;

/** Serves take, done, release and renew. */
@Component
public record QueueCalls(Traffic traffic, Limits limits) {
    private static final String STALE = "this id holds no item: it is done, or its lease has ended";

    /** A reply of more is not held whole. */
    private static final int BUFFERED_BYTES = 256 << 10;

    public void serve(QueueCall call, String name, Exchange exchange) {
        if (!exchange.getMethod().equals("POST")) {
            Problems.refuseMethod(exchange, "POST");
            return;
        }
        traffic.serve(exchange, name, call.path, Operation.QUEUE, true, (filter, worker, engine) -> {
            CrawlQueue queue = filter.seenSet("a queue").queue();
            BatchAllowance allowance = new BatchAllowance(exchange.getLength(), limits, exchange.lease);
            return new WholeBody(exchange, limits.batchBytes(), allowance::tooLarge, worker)
                    .read(Bodies.type(exchange), false, allowance.firstBytes())
                    .thenApply(body -> new QueueFields(call, exchange, body, allowance))
                    .thenCompose(sent -> switch (call) {
                        // Not on the journal's thread, which has its next write to make.
                        case TAKE -> queue.take(sent.fields).thenApplyAsync(items -> reply(items, exchange), worker);
                        case DONE -> queue.done(sent.ids).thenApply(result -> reply(result, exchange));
                        case RELEASE ->
                            queue.release(sent.ids, sent.fields).thenApply(result -> reply(result, exchange));
                        case RENEW -> queue.renew(sent.ids, sent.fields).thenApply(result -> reply(result, exchange));
                    });
        });
    }

    private static Runnable reply(List<Item> items, Exchange exchange) {
        int bytes = items.stream()
                .mapToInt(item -> item.bytes().length + ItemJson.OTHER_BYTES)
                .sum();
        return Replies.json(exchange, bytes, bytes > BUFFERED_BYTES, json -> {
            json.writeArrayPropertyStart("items");
            ItemJson writer = new ItemJson();
            items.forEach(item -> writer.write(item, json));
            json.writeEndArray();
        });
    }

    private static Runnable reply(QueueChange.Result result, Exchange exchange) {
        int bytes = result.stale().cardinality() * 2 * STALE.length();
        return Replies.json(exchange, bytes, bytes > BUFFERED_BYTES, json -> {
            json.writeNumberProperty("changed", result.changed());
            json.writeArrayPropertyStart("errors");
            result.stale().stream().forEach(index -> json.writePOJO(new Answers.ItemError(index, STALE)));
            json.writeEndArray();
        });
    }
}
