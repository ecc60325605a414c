package dev.urlsieve.feed.table;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.urlsieve.filter.Refusal;
import java.io.Reader;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The plain values in one JSON value, each under its dotted path. An array's items share their array's. */
final class JsonRecord {
    static final int MAX_STRING_CHARS = 1 << 18;

    /** With what each value costs besides its text. */
    private static final int MAX_CHARS = 4 << 20;

    private static final int VALUE_OVERHEAD = 64;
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

    final long line;

    final ListMultimap<String, String> values = LinkedListMultimap.create();

    private long size;

    JsonRecord(long line) {
        this.line = line;
    }

    static JsonParser parser(Reader text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text);
    }

    /** Reads to the end of the value that the parser is at. An array is a row, whose items are numbered from 1. */
    static JsonRecord read(long line, JsonParser json) {
        JsonRecord record = new JsonRecord(line);
        if (json.hasToken(JsonToken.START_ARRAY)) {
            for (int number = 1; json.nextToken() != JsonToken.END_ARRAY; number++) {
                record.add(String.valueOf(number), json);
            }
        } else {
            record.add("", json);
        }
        return record;
    }

    static String join(String path, String key) {
        return path.isEmpty() || key.isEmpty() ? path + key : path + "." + key;
    }

    void add(String path, JsonParser json) {
        if (json.hasToken(JsonToken.START_OBJECT)) {
            for (String key = json.nextName(); key != null; key = json.nextName()) {
                json.nextToken();
                add(join(path, key), json);
            }
        } else if (json.hasToken(JsonToken.START_ARRAY)) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                add(path, json);
            }
        } else if (!json.hasToken(JsonToken.VALUE_NULL)) {
            String value = json.getString().trim();
            size += path.length() + value.length() + VALUE_OVERHEAD;
            if (size > MAX_CHARS) {
                throw Refusal.invalid("The JSON has a record at line " + line + " that is too long.");
            }
            values.put(path, value);
        }
    }

    long size() {
        return size;
    }
}
