package dev.urlsieve.http;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.filter.Refusal;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Strict JSON, with refusals that name the field or place at fault. */
final class Json {
    private static final int MAX_DEPTH = 16;
    private static final int MAX_NAME_CHARS = 1000;

    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // Bodies are UTF-8 by now, and byte offsets hold only for that.
                    .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNameLength(MAX_NAME_CHARS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Json() {}

    /** An empty body stands for an empty object. */
    static <T> T read(ByteBuilder body, Class<T> type) {
        String text = body.toString();
        try {
            T value = MAPPER.readerFor(type)
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readValue(text.isBlank() ? "{}" : text);
            if (value == null) {
                throw Refusal.invalid("The body must be a JSON object.");
            }
            return value;
        } catch (JacksonException e) {
            throw malformed(e);
        }
    }

    static Refusal malformed(JacksonException failure) {
        if (failure instanceof UnrecognizedPropertyException unknown) {
            String known = unknown.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .collect(Collectors.joining(", "));
            return Refusal.invalid("Unknown field '%s'. The fields are %s."
                    .formatted(Refusal.excerpt(unknown.getPropertyName()), known));
        }
        if (failure instanceof StreamConstraintsException) {
            return Refusal.invalid(
                    "The JSON is nested more than " + MAX_DEPTH + " deep, or has a huge name or number.");
        }
        if (!failure.getPath().isEmpty()) {
            String field = String.valueOf(failure.getPath().get(0).getPropertyName());
            return Refusal.invalid("The field '" + Refusal.excerpt(field) + "' has a value of the wrong type or size.");
        }
        if (failure instanceof DatabindException) {
            return Refusal.invalid("The body must be one JSON object.");
        }
        TokenStreamLocation at = failure.getLocation();
        String place = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
        return Refusal.invalid(
                "The body is not valid JSON" + place + ": " + Refusal.excerpt(failure.getOriginalMessage()));
    }
}
