package dev.urlsieve.http.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.config.Limits;
import dev.urlsieve.dedup.ToQueue;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.UrlRequest;
import dev.urlsieve.feed.table.LineCursor;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import dev.urlsieve.http.body.WholeBody;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.springframework.http.MediaType;

/** Finds the URLs in a request: a query parameter, or a text, JSON or form body. */
final class UrlRequestReader {
    private static final String TYPES = "Send a list with -H 'Content-Type: text/plain' and --data-binary, "
            + "JSON with -H 'Content-Type: application/json', or one URL with --data-urlencode url=...";
    /** On its way through the items, those that are new, the record and the journal's buffer. */
    private static final long QUEUED_COPIES = 4;

    private static final String URL_FIELD = "url=";
    private static final int OTHER_FIELDS_BYTES = 8 * 1024;

    private final Exchange exchange;
    private final Operation operation;
    private final boolean queues;
    private final Filter filter;
    private final Limits limits;
    private final List<String> optionNames;
    private final Map<String, String> options = new HashMap<>();

    private final ItemExtras extras = new ItemExtras();

    UrlRequestReader(Exchange exchange, UrlCall call, Filter filter, Limits limits) {
        this.exchange = exchange;
        operation = call.operation;
        queues = call == UrlCall.ENQUEUE;
        this.filter = filter;
        this.limits = limits;
        optionNames = queues ? filter.seenSet("a queue").queueOptionNames() : filter.optionNames(operation);
    }

    UrlRequest fromQuery() {
        return single(exchange.query(withUrl()), "Give the URL in the query parameter 'url'.");
    }

    CompletableFuture<UrlRequest> fromBody(Executor thread) {
        options.putAll(exchange.query(optionNames).texts());
        MediaType type = Bodies.type(exchange);
        boolean isText = MediaType.TEXT_PLAIN.equalsTypeAndSubtype(type);
        boolean isJson = MediaType.APPLICATION_JSON.equalsTypeAndSubtype(type);
        if (!isText && !isJson && !MediaType.APPLICATION_FORM_URLENCODED.equalsTypeAndSubtype(type)) {
            throw Refusal.unsupported("Content-Type is missing or not one of ours. " + TYPES);
        }
        BatchAllowance allowance = new BatchAllowance(exchange.getLength(), limits, exchange.lease);
        return new WholeBody(exchange, limits.batchBytes(), allowance::tooLarge, thread)
                .read(type, isText && filter.settings().normalize() == Normalize.NONE, allowance.firstBytes())
                .thenApply(body -> isText ? lines(body, allowance) : isJson ? json(body, allowance) : form(body));
    }

    private UrlRequest lines(ByteBuilder body, BatchAllowance allowance) {
        UrlBatch urls = new UrlBatch(body.array(), limits.urlBytes());
        LineCursor lines = new LineCursor(body.array(), body.length(), true);
        while (lines.advance()) {
            allowance.admitOneAfter(urls.size());
            urls.add(lines.start(), lines.end());
        }
        return request(urls, false, Map.of());
    }

    private UrlRequest json(ByteBuilder body, BatchAllowance allowance) {
        JsonUrls json = new JsonUrls(body, limits.urlBytes(), allowance, optionNames, queues ? extras : null);
        return request(json.urls, json.readIsSingle(), json.options);
    }

    private UrlRequest form(ByteBuilder body) {
        byte[] text = body.array();
        if (ByteScan.indexOfEither(text, 0, body.length(), '\n', '\r') < body.length()) {
            throw Refusal.invalid("The body has several lines but is labelled as a form. " + TYPES);
        }
        // A URL in a longer form is too long however it decodes, so there is no need to.
        boolean tooLong = body.length() > 3 * limits.urlBytes() + OTHER_FIELDS_BYTES;
        String form = new String(text, 0, tooLong ? URL_FIELD.length() : body.length(), ISO_8859_1);
        if (tooLong && form.equals(URL_FIELD)) {
            UrlBatch urls = new UrlBatch(text, limits.urlBytes());
            urls.add(URL_FIELD.length(), body.length());
            return request(urls, true, Map.of());
        }

        return single(new FormFields(form, withUrl(), "form field", TYPES), "The form has no 'url'. " + TYPES);
    }

    private List<String> withUrl() {
        List<String> names = new ArrayList<>(optionNames);
        names.add("url");
        return names;
    }

    private UrlRequest single(FormFields fields, String ifMissing) {
        byte[] url = fields.bytes("url");
        if (url == null) {
            throw Refusal.invalid(ifMissing);
        }
        return request(UrlBatch.ofOne(url, limits.urlBytes()), true, fields.texts());
    }

    private UrlRequest request(UrlBatch urls, boolean isSingle, Map<String, String> ofBody) {
        ofBody.forEach((name, value) -> {
            if (options.put(name, value) != null) {
                throw Refusal.invalid("'" + name + "' is in both the query and the body. Give it once.");
            }
        });
        String key = operation == Operation.CHECK ? null : exchange.header("Idempotency-Key");
        if (key != null && key.isBlank()) {
            throw Refusal.invalid("Idempotency-Key is empty. Send a value of its own with each call, such as a UUID.");
        }
        String released = key == null ? null : exchange.header("Idempotency-Release");
        if (released != null) {
            if (released.equals(key)) {
                throw Refusal.invalid("Idempotency-Release must name the key of an earlier call, not this one's.");
            }
            filter.release(released);
        }
        return new UrlRequest(
                operation,
                urls,
                isSingle,
                false,
                options,
                key,
                queues ? toQueue(urls) : null,
                exchange.caller.name,
                exchange.lease::add);
    }

    private ToQueue toQueue(UrlBatch urls) {
        exchange.lease.add(QUEUED_COPIES * (urls.textBytes() + extras.dataBytes()));
        int priority =
                ItemExtras.priority(requireNonNullElse(Fields.wholeNumber("priority", options.get("priority")), 0L));
        return new ToQueue(
                Fields.isTrue("force", options.get("force")), extras::data, item -> extras.priority(item, priority));
    }
}
