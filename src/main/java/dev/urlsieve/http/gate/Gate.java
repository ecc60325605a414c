package dev.urlsieve.http.gate;

import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.UrlRequest;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.Traffic;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.springframework.stereotype.Component;

/** Tells a reverse proxy whether to let a request through. Visitors see its refusals, so those name no URL or rule. */
@Component
public record Gate(Traffic traffic, Limits limits) {

    public void serve(GateRoute route, String name, Exchange exchange) {
        // The verdict depends on headers, so a cache would give one visitor's to the next.
        exchange.response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
        traffic.serve(exchange, name, route.path, Operation.CHECK, false, (filter, thread, engine) -> {
            if (filter.asBlacklist().isEmpty()) {
                throw Refusal.notFound("The filter '" + name
                        + "' is not a blacklist, so it has no gate. Point the proxy at a blacklist.");
            }
            // As the proxy sent them, whatever server.forward-headers-strategy has made of them since.
            byte[] url = route.visitedUrl(Request.unWrap(exchange).getHeaders());
            if (url == null) {
                throw Refusal.forbidden(
                        "The address can't be read. The proxy must send it once, as a browser would write it, in "
                                + route.headerNames + ".");
            }
            return engine.apply(new UrlRequest(Operation.CHECK, UrlBatch.ofOne(url, limits.urlBytes())))
                    .thenApply(result -> {
                        if (result.answers().get(0) != Answers.NO) {
                            throw Refusal.forbidden("This address is blocked.");
                        }
                        return () -> exchange.response.write(true, null, exchange);
                    });
        });
    }
}
