package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Finds the entry in a JSON value: the string itself, or an object's url or domain. */
final class JsonRecords {
    static final int MAX_STRING_CHARS = 1 << 18;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            // A table of the names seen would grow with the file.
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_STRING_CHARS)
                    .maxNameLength(4096)
                    .maxNestingDepth(100)
                    .build())
            .build();

    /** The best field of one object so far. */
    static final class Choice {
        private @Nullable String value;
        private boolean isUrl;

        /** Takes the parser at the field's value. */
        void offer(String name, JsonParser json) {
            if (!isUrl && FieldName.isAny(name)) {
                isUrl = FieldName.URL.is(name);
                value = json.hasToken(JsonToken.VALUE_STRING) ? json.getString() : null;
            }
        }

        @Nullable
        String value() {
            return value;
        }
    }

    private JsonRecords() {}

    static JsonParser parser(Reader text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text);
    }

    /** Reads to the end of the value that the parser is at. */
    static @Nullable String entryOf(JsonParser json) {
        if (json.hasToken(JsonToken.VALUE_STRING)) {
            return json.getString();
        }
        if (!json.hasToken(JsonToken.START_OBJECT)) {
            json.skipChildren();
            return null;
        }
        Choice choice = new Choice();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            choice.offer(name, json);
            json.skipChildren();
        }
        return choice.value();
    }

    static void send(long line, @Nullable String entry, EntrySink sink) {
        if (entry == null) {
            sink.skip(line, "", "the record has no string in a field named url or domain");
        } else if (entry.codePoints().anyMatch(JsonRecords::isBroken)) {
            sink.skip(line, Refusal.excerpt(new String(entry.getBytes(UTF_8), UTF_8)), "the text is not UTF-8");
        } else {
            sink.entry(line, entry.trim().getBytes(UTF_8));
        }
    }

    /** What the decoder puts for bad bytes, or half of a surrogate pair. */
    private static boolean isBroken(int codePoint) {
        return codePoint == 0xFFFD || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE);
    }
}
