package dev.urlsieve.http.data;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.Problems;
import dev.urlsieve.http.body.Traffic;
import org.springframework.stereotype.Component;

/** Serves add, check and remove. */
@Component
public record UrlCalls(Traffic traffic, Limits limits) {

    public void serve(UrlCall call, String name, Exchange exchange) {
        if (!call.methods().contains(exchange.getMethod())) {
            Problems.refuseMethod(exchange, String.join(", ", call.methods()));
            return;
        }
        boolean isPost = exchange.getMethod().equals("POST");
        boolean isLarge = isPost && (exchange.getLength() < 0 || exchange.getLength() > Filter.SMALL_BYTES);
        traffic.serve(exchange, name, call.path, call.operation, isLarge, (filter, thread, engine) -> {
            AnswerWriter writer = AnswerWriter.negotiate(call, exchange);
            UrlRequestReader reader = new UrlRequestReader(exchange, call, filter, limits);
            return (isPost ? reader.fromBody(thread) : completedFuture(reader.fromQuery()))
                    .thenCompose(request -> engine.apply(request).thenApply(result -> writer.reply(request, result)));
        });
    }
}
