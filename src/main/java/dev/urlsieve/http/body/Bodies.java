package dev.urlsieve.http.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.config.Settings;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.feed.container.Compression;
import dev.urlsieve.feed.container.Uploads;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** What a body's headers say, and the bodies that are files. Those are streamed, on a thread that may wait. */
@Component
public record Bodies(Settings settings) {
    /** The buffers, and one batch, of a call that streams its body. */
    private static final int STREAMING_BYTES = 8 << 20;

    private static final int MAX_SETTINGS_BYTES = 64 * 1024;
    private static final Set<String> ENCODINGS = Set.of("identity", "gzip", "x-gzip");

    public static @Nullable MediaType type(Exchange exchange) {
        String type = exchange.getHeaders().get(HttpHeader.CONTENT_TYPE);
        try {
            return type == null ? null : MediaType.parseMediaType(type);
        } catch (InvalidMediaTypeException e) {
            throw Refusal.unsupported(
                    "Content-Type '" + Refusal.excerpt(type) + "' is malformed or names an unknown charset.");
        }
    }

    public static void reserveForStreaming(Exchange exchange) {
        Completions.await(exchange.reserve(STREAMING_BYTES, exchange.getContext()));
    }

    /** Unpacked, but otherwise as it was sent. */
    public static InputStream openBinaryFile(Exchange exchange) {
        try {
            return Compression.gunzip(openFile(exchange));
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }

    /** A short body of settings. */
    public static ByteBuilder readSettings(Exchange exchange) {
        WholeBody body = new WholeBody(
                exchange,
                MAX_SETTINGS_BYTES,
                () -> Refusal.tooLarge(
                        "This call takes settings, up to " + MAX_SETTINGS_BYTES + " bytes. URLs go to import."),
                exchange.getContext());
        return Completions.await(body.read(type(exchange), false, 0));
    }

    /** A list for that kind of filter, laid out as the query says. */
    public ListFile openList(Exchange exchange, FormFields query, FilterKind kind) {
        return new ListFile(
                openFile(exchange),
                charset(type(exchange)),
                query.text("column"),
                query.text("members"),
                settings.allowance(kind, exchange.lease::add),
                settings.limits().urlBytes());
    }

    static Charset charset(@Nullable MediaType type) {
        return type == null || type.getCharset() == null ? UTF_8 : type.getCharset();
    }

    /** It refuses one that we can't unpack. */
    static boolean namesEncoding(Exchange exchange) {
        String encoding = exchange.getHeaders().get(HttpHeader.CONTENT_ENCODING);
        if (encoding != null && !ENCODINGS.contains(encoding.toLowerCase(Locale.ROOT))) {
            throw Refusal.unsupported("Content-Encoding can only be gzip.");
        }
        return encoding != null;
    }

    private static InputStream openFile(Exchange exchange) {
        if (MediaType.MULTIPART_FORM_DATA.equalsTypeAndSubtype(type(exchange))) {
            throw Refusal.unsupported("Send the file itself as the body, as curl --data-binary @FILE does.");
        }
        namesEncoding(exchange);
        reserveForStreaming(exchange);
        InputStream in = Content.Source.asInputStream(new Request.Wrapper(exchange) {
            /** Closing the stream early calls this, and Jetty would drop a connection that the caller means to keep. */
            @Override
            public void fail(Throwable closedEarly) {}
        });
        exchange.onEnd(() -> IOUtils.closeQuietly(in));
        return CloseShieldInputStream.wrap(in);
    }
}
