package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.config.Limits;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads {@code {"url": ...}} or {@code {"urls": [...]}}. Jackson checks the syntax and says where each string begins;
 * the URLs stay where they are in the body.
 */
final class JsonUrls {
    private static final String SHAPE = "Send {\"url\": \"...\"} or {\"urls\": [\"...\"]}.";
    private static final int LONGEST_ESCAPE = "\\u0000".length();

    private final ByteBuilder body;
    private final Limits limits;
    private final Supplier<Refusal> tooLarge;
    private final UrlBatch urls;
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    JsonUrls(ByteBuilder body, Limits limits, Supplier<Refusal> tooLarge) {
        this.body = body;
        this.limits = limits;
        this.tooLarge = tooLarge;
        urls = new UrlBatch(body.array(), limits.urlBytes());
    }

    UrlRequest read() {
        try (JsonParser json = Json.MAPPER.createParser(body.array(), 0, body.length())) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw Refusal.invalid("The body is not a JSON object. " + SHAPE);
            }
            String urlField = null;
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                if (!field.equals("url") && !field.equals("urls")) {
                    throw Refusal.invalid("Unknown field '" + Refusal.excerpt(field) + "'. " + SHAPE);
                }
                if (urlField != null) {
                    throw Refusal.invalid("The body has both url and urls. " + SHAPE);
                }
                urlField = field;
                readUrls(json, field);
            }
            if (urlField == null || json.nextToken() != null) {
                throw Refusal.invalid("The body must be one object with url or urls. " + SHAPE);
            }
            return new UrlRequest(urls, urlField.equals("url"));
        } catch (JacksonException e) {
            throw Json.malformed(e);
        }
    }

    private void readUrls(JsonParser json, String field) {
        JsonToken value = json.nextToken();
        if (field.equals("url") && value == JsonToken.VALUE_STRING) {
            addString(json);
        } else if (field.equals("urls") && value == JsonToken.START_ARRAY) {
            readArray(json);
        } else {
            throw Refusal.invalid("The field '" + field + "' has the wrong type. " + SHAPE);
        }
    }

    private void readArray(JsonParser json) {
        for (JsonToken item = json.nextToken(); item != JsonToken.END_ARRAY; item = json.nextToken()) {
            if (urls.size() == limits.batchUrls()) {
                throw tooLarge.get();
            }
            if (item == JsonToken.VALUE_STRING) {
                addString(json);
            } else {
                json.skipChildren();
                urls.addNonText();
            }
        }
    }

    private void addString(JsonParser json) {
        byte[] text = body.array();
        int from = (int) json.currentTokenLocation().getByteOffset() + 1;
        int to = from;
        boolean hasEscapes = false;
        while ((to = ByteScan.indexOfEither(text, to, body.length(), '"', '\\')) < body.length() && text[to] == '\\') {
            hasEscapes = true;
            to += 2;
        }
        if (hasEscapes && to - from <= LONGEST_ESCAPE * limits.urlBytes()) {
            addUnescaped(json.getString(), ByteBuffer.wrap(text, from, to - from));
        } else {
            urls.add(from, to);
        }
    }

    /** Overwrites the string, which the parser has passed and which unescaping never makes longer. */
    private void addUnescaped(String url, ByteBuffer place) {
        int from = place.position();
        // String.getBytes would turn half a surrogate pair into "?", and so the URL into another.
        if (encoder.reset()
                .encode(CharBuffer.wrap(url.toCharArray()), place, true)
                .isError()) {
            urls.addNonText();
        } else {
            urls.add(from, place.position());
        }
    }
}
