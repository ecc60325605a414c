package dev.urlsieve.http;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.url.InvalidUrlException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.exc.JacksonIOException;

/** Writes a call's answers as JSON, or as one line an item. */
record AnswerWriter(UrlCall call, boolean asText, HttpServletResponse response) {
    private static final String SYMBOLS = "01-";

    private static final int FEW_ERRORS = 100;

    /** Reads {@code Accept} before the call is made, so that a bad one changes nothing. */
    static AnswerWriter negotiate(UrlCall call, HttpServletRequest request, HttpServletResponse response) {
        String accept = request.getHeader(HttpHeaders.ACCEPT);
        boolean asText = accept != null
                && accept.contains("text/")
                && (accept.equals(MediaType.TEXT_PLAIN_VALUE) || prefersText(accept));
        return new AnswerWriter(call, asText, response);
    }

    void write(UrlRequest request, CallResult result) throws IOException {
        Answers answers = result.answers();
        if (request.single() && answers.get(0) == Answers.NONE) {
            throw Refusal.invalid(
                    "The URL is invalid: " + answers.errors().get(0).reason() + ".");
        }
        if (asText) {
            send(MediaType.TEXT_PLAIN_VALUE, lines(answers));
        } else if (request.single()) {
            send(MediaType.APPLICATION_JSON_VALUE, Json.MAPPER.writeValueAsBytes(one(request.urls(), result)));
        } else if (answers.errors().size() <= FEW_ERRORS && result.fields().isEmpty()) {
            // Whole, with its length, it takes fewer system calls than in chunks.
            ByteArrayOutputStream json = new ByteArrayOutputStream(answers.size() * "false,".length() + 100);
            writeBatch(answers, result.fields(), json);
            send(MediaType.APPLICATION_JSON_VALUE, json.toByteArray());
        } else {
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            writeBatch(answers, result.fields(), response.getOutputStream());
        }
    }

    private static byte[] lines(Answers answers) {
        byte[] lines = new byte[2 * answers.size()];
        for (int i = 0; i < answers.size(); i++) {
            lines[2 * i] = (byte) SYMBOLS.charAt(answers.get(i));
            lines[2 * i + 1] = '\n';
        }
        return lines;
    }

    private Map<String, Object> one(UrlBatch urls, CallResult result) {
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("url", "");
        reply.put(call.yesField, result.answers().get(0) == Answers.YES);
        try {
            reply.put("url", result.firstUrl().get());
        } catch (InvalidUrlException e) {
            reply.put("url", urls.excerpt(0));
            reply.put("reason", e.reason());
        }
        reply.putAll(result.fields());
        return reply;
    }

    private void writeBatch(Answers answers, Map<String, Object> fields, OutputStream out) throws IOException {
        try (JsonGenerator json = Json.MAPPER.createGenerator(out)) {
            json.writeStartObject();
            json.writeNumberProperty(call.yesField, answers.yes());
            json.writeNumberProperty(call.noField, answers.no());
            json.writeNumberProperty("invalid", answers.errors().size());
            json.writeArrayPropertyStart("results");
            for (int i = 0; i < answers.size(); i++) {
                if (answers.get(i) == Answers.NONE) {
                    json.writeNull();
                } else {
                    json.writeBoolean(answers.get(i) == Answers.YES);
                }
            }
            json.writeEndArray();
            json.writePOJOProperty("errors", answers.errors());
            fields.forEach(json::writePOJOProperty);
            json.writeEndObject();
        } catch (JacksonIOException e) {
            // Unwrapped, Tomcat knows it for a caller that has left, and logs no error.
            throw e.getCause();
        }
    }

    private void send(String type, byte[] body) throws IOException {
        response.setContentType(type);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private static boolean prefersText(String accept) {
        try {
            List<MediaType> types = MediaType.parseMediaTypes(accept);
            return preference(types, MediaType.TEXT_PLAIN) > preference(types, MediaType.APPLICATION_JSON);
        } catch (InvalidMediaTypeException e) {
            throw Refusal.invalid("The Accept header is malformed. Send text/plain or application/json.");
        }
    }

    /** A type that is named beats one that only a wildcard of the same quality covers. */
    private static double preference(List<MediaType> accepted, MediaType type) {
        return accepted.stream()
                .filter(it -> it.includes(type))
                .mapToDouble(it -> it.getQualityValue() * (it.isConcrete() ? 1 : 0.999))
                .max()
                .orElse(0);
    }
}
