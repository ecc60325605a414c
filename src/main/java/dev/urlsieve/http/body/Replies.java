package dev.urlsieve.http.body;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.springframework.http.MediaType;
import tools.jackson.core.JsonGenerator;

public final class Replies {
    private static final int SPARE_BYTES = 200;

    private Replies() {}

    /**
     * Returns what sends a JSON object.
     *
     * @param isStreamed for a reply too long to hold whole. It then takes a thread while the caller reads
     */
    public static Runnable json(
            Exchange exchange, int likelyBytes, boolean isStreamed, Consumer<JsonGenerator> fields) {
        if (isStreamed) {
            return () -> exchange.getContext().execute(() -> stream(exchange, fields));
        }
        ByteArrayOutputStream json = new ByteArrayOutputStream(likelyBytes + SPARE_BYTES);
        write(fields, json);
        return () -> exchange.send(MediaType.APPLICATION_JSON_VALUE, json.toByteArray());
    }

    private static void stream(Exchange exchange, Consumer<JsonGenerator> fields) {
        exchange.watchForStalls();
        exchange.response.getHeaders().put(HttpHeader.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
        try {
            write(fields, Content.Sink.asOutputStream(exchange.response));
            exchange.succeeded();
        } catch (RuntimeException | Error e) {
            Problems.send(exchange, e);
        }
    }

    private static void write(Consumer<JsonGenerator> fields, OutputStream out) {
        try (JsonGenerator json = Json.MAPPER.createGenerator(out)) {
            json.writeStartObject();
            fields.accept(json);
            json.writeEndObject();
        }
    }
}
