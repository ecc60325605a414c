package dev.urlsieve.http.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.Blacklist;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.ScanResult;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.Problems;
import dev.urlsieve.http.body.Replies;
import dev.urlsieve.http.body.Traffic;
import dev.urlsieve.http.body.WholeBody;
import dev.urlsieve.scan.Link;
import dev.urlsieve.scan.Links;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Serves scan. */
@Component
public record ScanCall(Traffic traffic, Limits limits) {
    public static final String PATH = "scan";

    private static final List<MediaType> TYPES =
            List.of(MediaType.TEXT_PLAIN, MediaType.TEXT_MARKDOWN, MediaType.TEXT_HTML);
    private static final int FEW_LINKS = 100;

    public void serve(String name, Exchange exchange) {
        if (!exchange.getMethod().equals("POST")) {
            Problems.refuseMethod(exchange, "POST");
            return;
        }
        traffic.serve(exchange, name, PATH, Operation.CHECK, true, (filter, worker, engine) -> {
            Blacklist blacklist = filter.blacklist("can scan a text");
            boolean explains = exchange.query(Blacklist.EXPLAIN).isTrue(Blacklist.EXPLAIN);
            MediaType type = Bodies.type(exchange);
            if (TYPES.stream().noneMatch(known -> known.equalsTypeAndSubtype(type))) {
                throw Refusal.unsupported(
                        "Send the text itself, with -H 'Content-Type: text/plain' (for Markdown too) or"
                                + " text/html, and --data-binary. Of an e-mail, send each decoded part.");
            }
            return new WholeBody(exchange, limits.scanBytes(), this::tooLarge, worker)
                    .read(type, false, 0)
                    .thenApply(body -> {
                        List<Link> links = Links.in(
                                new String(body.array(), 0, body.length(), UTF_8),
                                MediaType.TEXT_HTML.equalsTypeAndSubtype(type),
                                exchange.lease::add);
                        ScanResult result = blacklist.scan(links, explains, limits.urlBytes(), exchange.lease::add);
                        return Replies.json(exchange, 0, links.size() > FEW_LINKS, json -> {
                            json.writeBooleanProperty("blocked", result.blocked());
                            json.writePOJOProperty("links", result.links());
                        });
                    });
        });
    }

    private Refusal tooLarge() {
        return Refusal.tooLarge(
                "A text to scan can have " + limits.scanBytes() + " bytes. See urlsieve.limits.scan-size.");
    }
}
