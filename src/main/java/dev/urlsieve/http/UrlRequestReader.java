package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.config.Limits;
import dev.urlsieve.feed.table.LineCursor;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Finds the URLs in a request: a query parameter, or a text, JSON or form body. */
@Component
class UrlRequestReader {
    private static final String TYPES = "Send a list with -H 'Content-Type: text/plain' and --data-binary, "
            + "JSON with -H 'Content-Type: application/json', or one URL with --data-urlencode url=...";

    private static final String URL_FIELD = "url=";
    private static final int OTHER_FIELDS_BYTES = 8 * 1024;
    private static final long RULE_BYTES = 200;

    /** A rule is copied into keys and checks, and escaping can triple it. */
    private static final long RULE_COPIES = 6;

    private final Limits limits;
    private final Bodies bodies;
    private final RequestMemory memory;

    UrlRequestReader(Limits limits, Bodies bodies, RequestMemory memory) {
        this.limits = limits;
        this.bodies = bodies;
        this.memory = memory;
    }

    UrlRequest fromQuery(HttpServletRequest request) {
        return single(FormFields.ofQuery(request, "url"), "Give the URL in the query parameter 'url'.");
    }

    UrlRequest fromBody(HttpServletRequest request, FilterSettings settings, List<String> optionNames) {
        Map<String, String> options = FormFields.ofQuery(request, optionNames).texts();
        MediaType type = Bodies.type(request);
        boolean isText = MediaType.TEXT_PLAIN.equalsTypeAndSubtype(type);
        boolean isJson = MediaType.APPLICATION_JSON.equalsTypeAndSubtype(type);
        if (!isText && !isJson && !MediaType.APPLICATION_FORM_URLENCODED.equalsTypeAndSubtype(type)) {
            throw new Refusal(Refusal.Kind.UNSUPPORTED_TYPE, "Content-Type is missing or not one of ours. " + TYPES);
        }
        BatchAllowance allowance = new BatchAllowance(request.getContentLengthLong(), limits, memory.leaseOf(request));
        boolean opaque = isText && settings.normalize() == Normalize.NONE;
        ByteBuilder body =
                bodies.read(request, opaque, allowance.firstBytes(), limits.batchBytes(), allowance::tooLarge);
        UrlRequest urls = isText
                ? lines(body, allowance)
                : isJson
                        ? new JsonUrls(body, limits.urlBytes(), allowance, optionNames).read()
                        : form(body, optionNames);
        urls.options().forEach((name, value) -> {
            if (options.put(name, value) != null) {
                throw Refusal.invalid("'" + name + "' is in both the query and the body. Give it once.");
            }
        });
        if (!optionNames.isEmpty()) {
            memory.leaseOf(request)
                    .add(RULE_COPIES * body.length() + RULE_BYTES * urls.urls().size());
        }
        return new UrlRequest(urls.urls(), urls.single(), options);
    }

    private UrlRequest lines(ByteBuilder body, BatchAllowance allowance) {
        UrlBatch urls = new UrlBatch(body.array(), limits.urlBytes());
        LineCursor lines = new LineCursor(body.array(), body.length(), true);
        while (lines.advance()) {
            allowance.admitOneAfter(urls.size());
            urls.add(lines.start(), lines.end());
        }
        return new UrlRequest(urls, false, Map.of());
    }

    private UrlRequest form(ByteBuilder body, List<String> optionNames) {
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
            return new UrlRequest(urls, true, Map.of());
        }
        return single(
                new FormFields(
                        form,
                        Stream.concat(Stream.of("url"), optionNames.stream()).toList(),
                        "form field",
                        TYPES),
                "The form has no 'url'. " + TYPES);
    }

    private UrlRequest single(FormFields fields, String ifMissing) {
        byte[] url = fields.bytes("url");
        if (url == null) {
            throw Refusal.invalid(ifMissing);
        }
        return new UrlRequest(UrlBatch.ofOne(url, limits.urlBytes()), true, fields.texts());
    }
}
