package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.config.Limits;
import dev.urlsieve.config.Settings;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.feed.container.Compression;
import dev.urlsieve.feed.container.TextStreams;
import dev.urlsieve.feed.container.Uploads;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.RequestBudget;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Request bodies, within the limits on their size, speed and memory. */
@Component
class Bodies {
    /** The buffers, and one batch, of a call that streams its body. */
    static final int STREAMING_BYTES = 8 << 20;

    private static final Set<String> ENCODINGS = Set.of("identity", "gzip", "x-gzip");
    private static final int FIRST_READ_BYTES = 4 * 1024;
    private static final int UNKNOWN_LENGTH_GUESS = 64 * 1024;

    private final Settings settings;
    private final Limits limits;
    private final RequestMemory memory;

    Bodies(Settings settings, RequestMemory memory) {
        this.settings = settings;
        this.limits = settings.limits();
        this.memory = memory;
    }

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

    /** A file to be streamed, unpacked but otherwise as it was sent. */
    InputStream openBinaryFile(HttpServletRequest request) {
        prepareForFile(request);
        try {
            return Compression.gunzip(raw(request));
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }

    /** A list for a filter of that kind, laid out as the query says. */
    ListFile openList(HttpServletRequest request, FormFields query, FilterKind kind) {
        prepareForFile(request);
        try {
            return new ListFile(
                    raw(request),
                    charset(request),
                    query.text("column"),
                    query.text("members"),
                    settings.allowance(kind, memory.leaseOf(request)::add),
                    limits.urlBytes());
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }

    /**
     * A whole body, unpacked and in UTF-8.
     *
     * @param opaque whether its first bytes are data, even if they look like gzip or a byte order mark
     * @param workBytes further memory that the request needs, reserved with the body's
     */
    ByteBuilder read(
            HttpServletRequest request, boolean opaque, long workBytes, int maxBytes, Supplier<Refusal> tooLarge) {
        long claimed = request.getContentLengthLong();
        if (claimed > maxBytes) {
            throw tooLarge.get();
        }
        // The spare bytes let the last read find the end, and let the last URL be scanned a word at a time.
        int capacity = (claimed < 0 ? UNKNOWN_LENGTH_GUESS : (int) claimed) + Long.BYTES;
        RequestBudget.Lease lease = memory.leaseOf(request);
        ByteBuilder body = new ByteBuilder(Math.min(capacity, FIRST_READ_BYTES));
        try {
            boolean asSent = opaque && request.getHeader(HttpHeaders.CONTENT_ENCODING) == null;
            InputStream in = asSent ? raw(request) : text(request);
            // An upload that stalls at its start never gets to hold the memory that it claims.
            body.fillFrom(in);
            memory.makeRoom(request, body, capacity, workBytes);
            while (body.fillFrom(in) && body.length() <= maxBytes) {
                int old = body.length();
                int larger = old > maxBytes / 4 ? maxBytes + Long.BYTES : 2 * old;
                lease.allocate(HeapFootprint.ofArray(larger), () -> body.growTo(larger));
                lease.drop(HeapFootprint.ofArray(old));
            }
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
        if (body.length() > maxBytes) {
            throw tooLarge.get();
        }
        return body;
    }

    private void prepareForFile(HttpServletRequest request) {
        if (MediaType.MULTIPART_FORM_DATA.equalsTypeAndSubtype(type(request))) {
            throw new Refusal(
                    Refusal.Kind.UNSUPPORTED_TYPE,
                    "Send the file itself as the body, as curl --data-binary @FILE does.");
        }
        memory.leaseOf(request).add(STREAMING_BYTES);
    }

    private InputStream text(HttpServletRequest request) throws IOException {
        return TextStreams.decode(Compression.gunzip(raw(request)), charset(request));
    }

    private static Charset charset(HttpServletRequest request) {
        MediaType type = type(request);
        return type == null || type.getCharset() == null ? UTF_8 : type.getCharset();
    }

    private InputStream raw(HttpServletRequest request) throws IOException {
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        if (encoding != null && !ENCODINGS.contains(encoding.toLowerCase(Locale.ROOT))) {
            throw new Refusal(Refusal.Kind.UNSUPPORTED_TYPE, "Content-Encoding can only be gzip.");
        }
        return new SteadyUpload(request.getInputStream(), limits.stallTimeout());
    }
}
