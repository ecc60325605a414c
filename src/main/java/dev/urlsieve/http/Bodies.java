package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.feed.TextStreams;
import dev.urlsieve.feed.Uploads;
import dev.urlsieve.filter.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** Request bodies as UTF-8 bytes, unpacked and within a limit. */
final class Bodies {
    /** A claimed length is believed only this far before the bytes arrive. */
    private static final int MAX_FIRST_BUFFER = 1 << 20;

    private Bodies() {}

    static @Nullable MediaType type(HttpServletRequest request) {
        String type = request.getContentType();
        try {
            return type == null ? null : MediaType.parseMediaType(type);
        } catch (InvalidMediaTypeException e) {
            throw new Refusal(
                    Refusal.Kind.UNSUPPORTED_TYPE,
                    "Content-Type '" + Refusal.excerpt(type) + "' is malformed or names an unknown charset.");
        }
    }

    static InputStream open(HttpServletRequest request, long maxBytes, Supplier<Refusal> tooLarge) {
        MediaType type = type(request);
        Charset charset = type == null || type.getCharset() == null ? UTF_8 : type.getCharset();
        try {
            return Uploads.limited(TextStreams.open(request.getInputStream(), charset), maxBytes, tooLarge);
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }

    static ByteBuilder read(HttpServletRequest request, int maxBytes, Supplier<Refusal> tooLarge) {
        long claimed = request.getContentLengthLong();
        if (claimed > maxBytes) {
            throw tooLarge.get();
        }
        InputStream in = open(request, maxBytes, tooLarge);
        // The spare bytes let the last read find the end, and let the last URL be scanned a word at a time.
        ByteBuilder body = new ByteBuilder((int) Math.min(Math.max(claimed, 0), MAX_FIRST_BUFFER) + Long.BYTES);
        try {
            body.appendAll(in);
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
        return body;
    }
}
