package dev.urlsieve.http.body;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.filter.Refusal;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.ObjectNode;

/** Strict JSON, with refusals that name the field or place at fault. */
public final class Json {
    private static final int MAX_DEPTH = 16;
    private static final int MAX_STRING_CHARS = 6 << 20;
    private static final int MAX_NAME_CHARS = 1000;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // Bodies are UTF-8 by now, and byte offsets hold only for that.
                    .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxStringLength(MAX_STRING_CHARS)
                            .maxNameLength(MAX_NAME_CHARS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .build();

    private Json() {}

    /** An empty body stands for an empty object. */
    public static <T> T read(ByteBuilder body, Class<T> type) {
        return readOver(Map.of(), body, type);
    }

    /** A field that the body leaves out is that of {@code old}. */
    public static <T> T readOver(Object old, ByteBuilder body, Class<T> type) {
        String text = body.toString();
        try {
            JsonNode fields = MAPPER.reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(text.isBlank() ? "{}" : text);
            if (!fields.isObject()) {
                throw Refusal.invalid("The body must be a JSON object.");
            }
            // 1e7 is a fine way to write a count, though 0.5 is not.
            fields.properties().forEach(field -> {
                if (field.getValue().isFloatingPointNumber() && field.getValue().canConvertToLong()) {
                    field.setValue(LongNode.valueOf(field.getValue().longValue()));
                }
            });
            return MAPPER.treeToValue(MAPPER.<ObjectNode>valueToTree(old).setAll((ObjectNode) fields), type);
        } catch (JacksonException e) {
            throw malformed(e);
        }
    }

    public static Refusal malformed(JacksonException failure) {
        if (failure instanceof UnrecognizedPropertyException unknown) {
            String known = unknown.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .collect(Collectors.joining(", "));
            return Refusal.invalid("Unknown field '%s'. The fields are %s."
                    .formatted(Refusal.excerpt(unknown.getPropertyName()), known));
        }
        if (failure instanceof StreamConstraintsException) {
            return Refusal.invalid("The JSON is nested more than " + MAX_DEPTH + " deep, or has a huge name or value.");
        }
        boolean isSyntax = failure instanceof StreamReadException && !(failure instanceof InputCoercionException);
        if (!isSyntax && !failure.getPath().isEmpty()) {
            String field = String.valueOf(failure.getPath().get(0).getPropertyName());
            return Refusal.invalid("The field '" + Refusal.excerpt(field) + "' has a value of the wrong type or size.");
        }
        if (failure instanceof DatabindException) {
            return Refusal.invalid("The body must be one JSON object.");
        }
        TokenStreamLocation at = failure.getLocation();
        String place = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
        return Refusal.invalid("The body is not valid JSON" + place + ": "
                + Refusal.excerpt(failure.getOriginalMessage().replaceFirst(" ?\\([^(]*\\[Source: .*", "")));
    }
}
