package dev.urlsieve.http.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.http.body.Json;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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
    private final int maxUrlBytes;
    private final BatchAllowance allowance;
    private final List<String> optionNames;
    private final @Nullable ItemExtras extras;
    final Map<String, String> options = new HashMap<>();
    final UrlBatch urls;
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    /** @param extras for a call that takes {@code items} too */
    JsonUrls(
            ByteBuilder body,
            int maxUrlBytes,
            BatchAllowance allowance,
            List<String> optionNames,
            @Nullable ItemExtras extras) {
        this.extras = extras;
        this.optionNames = optionNames;
        this.body = body;
        this.maxUrlBytes = maxUrlBytes;
        this.allowance = allowance;
        urls = new UrlBatch(body.array(), maxUrlBytes);
    }

    /** Fills the batch and the options, and says whether the URL came on its own. */
    boolean readIsSingle() {
        try (JsonParser json = Json.MAPPER.createParser(body.array(), 0, body.length())) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw Refusal.invalid("The body is not a JSON object. " + SHAPE);
            }
            String urlField = null;
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                if (optionNames.contains(field)) {
                    readOption(json, field);
                    continue;
                }
                if (!field.equals("url") && !field.equals("urls") && !(extras != null && field.equals("items"))) {
                    throw Refusal.invalid("Unknown field '" + Refusal.excerpt(field) + "'. " + SHAPE);
                }
                if (urlField != null) {
                    throw Refusal.invalid("The body has url or urls twice, or both. " + SHAPE);
                }
                urlField = field;
                readUrls(json, field);
            }
            if (urlField == null || json.nextToken() != null) {
                throw Refusal.invalid("The body must be one object with url or urls. " + SHAPE);
            }
            return urlField.equals("url");
        } catch (JacksonException e) {
            throw Json.malformed(e);
        }
    }

    private void readOption(JsonParser json, String field) {
        JsonToken value = json.nextToken();
        if (!value.isScalarValue() || (value != JsonToken.VALUE_NULL && options.put(field, json.getString()) != null)) {
            throw Refusal.invalid("The field '" + field + "' must be given once, as a plain value.");
        }
    }

    private void readUrls(JsonParser json, String field) {
        JsonToken value = json.nextToken();
        if (field.equals("url") && value == JsonToken.VALUE_STRING) {
            addString(json);
        } else if (field.equals("urls") && value == JsonToken.START_ARRAY) {
            readArray(json);
        } else if (extras != null && field.equals("items") && value == JsonToken.START_ARRAY) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                allowance.admitOneAfter(urls.size());
                extras.readItem(json, urls.size(), () -> addString(json));
            }
        } else {
            throw Refusal.invalid("The field '" + field + "' has the wrong type. " + SHAPE);
        }
    }

    private void readArray(JsonParser json) {
        for (JsonToken item = json.nextToken(); item != JsonToken.END_ARRAY; item = json.nextToken()) {
            allowance.admitOneAfter(urls.size());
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
        to = Math.min(to, body.length());
        // Jackson would decode an overlong UTF-8 sequence, which the URL parser refuses.
        if (hasEscapes && to - from <= LONGEST_ESCAPE * maxUrlBytes && Utf8.isWellFormed(text, from, to - from)) {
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
