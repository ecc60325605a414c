package dev.urlsieve.http.data;

import dev.urlsieve.engine.Blacklist;
import dev.urlsieve.engine.UrlRequest;
import dev.urlsieve.engine.UrlResult;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.Replies;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.core.JsonGenerator;

/** Writes a call's answers as JSON, or as one line an item. */
record AnswerWriter(UrlCall call, boolean asText, Exchange exchange) {
    private static final String SYMBOLS = "01-";

    private static final int FEW_ERRORS = 100;

    /** Reads {@code Accept} before the call is made, so that a bad one changes nothing. */
    static AnswerWriter negotiate(UrlCall call, Exchange exchange) {
        String accept = exchange.getHeaders().get(HttpHeader.ACCEPT);
        boolean asText = accept != null
                && accept.contains("text/")
                && (accept.equals(MediaType.TEXT_PLAIN_VALUE) || prefersText(accept));
        return new AnswerWriter(call, asText, exchange);
    }

    /** Returns what sends it. */
    Runnable reply(UrlRequest request, UrlResult result) {
        Answers answers = result.answers();
        if (request.single() && answers.get(0) == Answers.NONE) {
            throw Refusal.invalid(
                    "The URL is invalid: " + answers.errors().get(0).reason() + ".");
        }
        if (asText && Boolean.parseBoolean(request.options().get(Blacklist.EXPLAIN))) {
            throw Refusal.invalid("An explanation needs a JSON reply. Leave out explain, or Accept: text/plain.");
        }
        if (asText) {
            return () -> exchange.send(MediaType.TEXT_PLAIN_VALUE, lines(answers));
        }
        // Reasons and rules can make a reply many times as long as its request.
        boolean isLong = !request.single()
                && (answers.errors().size() > FEW_ERRORS || !result.details().isEmpty());
        return Replies.json(exchange, answers.size() * "false,".length(), isLong, json -> write(request, result, json));
    }

    private static byte[] lines(Answers answers) {
        byte[] lines = new byte[2 * answers.size()];
        for (int i = 0; i < answers.size(); i++) {
            lines[2 * i] = (byte) SYMBOLS.charAt(answers.get(i));
            lines[2 * i + 1] = '\n';
        }
        return lines;
    }

    private void write(UrlRequest request, UrlResult result, JsonGenerator json) {
        if (request.single()) {
            writeOne(request.urls(), result, json);
        } else {
            writeBatch(result.answers(), json);
        }
        result.details().forEach(json::writePOJOProperty);
    }

    private void writeOne(UrlBatch urls, UrlResult result, JsonGenerator json) {
        try {
            json.writeStringProperty("url", result.firstUrl().get());
        } catch (InvalidUrlException e) {
            json.writeStringProperty("url", urls.excerpt(0));
        }
        json.writeBooleanProperty(call.yesField, result.answers().get(0) == Answers.YES);
    }

    private void writeBatch(Answers answers, JsonGenerator json) {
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
