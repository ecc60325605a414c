package dev.urlsieve.http.body;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.math.IntMath;
import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.feed.container.Compression;
import dev.urlsieve.feed.container.TextStreams;
import dev.urlsieve.feed.container.Uploads;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.IO;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Collects a body in one array as it comes, within the limit on its size and the memory for requests. */
public final class WholeBody {
    private static final int FIRST_READ_BYTES = 4 * 1024;
    private static final int UNKNOWN_LENGTH_GUESS = 64 * 1024;
    private static final int LARGEST_POOLED_BYTES = 256 * 1024;

    /** A new array for each usual batch would stream through the processor's caches, and push the filters' bits out. */
    private static final ByteBufferPool ARRAYS =
            new ArrayByteBufferPool.Quadratic(Filter.SMALL_BYTES, LARGEST_POOLED_BYTES, 6);

    private final Exchange exchange;
    private final int maxBytes;
    private final Supplier<Refusal> tooLarge;
    private final Executor thread;
    private Content.@Nullable Chunk unread;
    private @Nullable RetainableByteBuffer pooled;

    /** @param thread runs all that follows a wait */
    public WholeBody(Exchange exchange, int maxBytes, Supplier<Refusal> tooLarge, Executor thread) {
        this.exchange = exchange;
        this.maxBytes = maxBytes;
        this.tooLarge = tooLarge;
        this.thread = thread;
        exchange.onEnd(() -> {
            Optional.ofNullable(unread).ifPresent(held -> held.release());
            Optional.ofNullable(pooled).ifPresent(held -> held.release());
        });
    }

    /**
     * Unpacked and in UTF-8.
     *
     * @param opaque whether its first bytes are data, even if they look like gzip or a byte order mark
     * @param workBytes further memory that the request needs, reserved with the body's
     */
    public CompletableFuture<ByteBuilder> read(@Nullable MediaType type, boolean opaque, long workBytes) {
        if (exchange.getLength() > maxBytes) {
            throw tooLarge.get();
        }
        boolean isAsSent = !Bodies.namesEncoding(exchange) && opaque;
        Charset charset = Bodies.charset(type);
        // The spare bytes let the last read find the end, and let the last URL be scanned a word at a time.
        int capacity = (exchange.getLength() < 0 ? UNKNOWN_LENGTH_GUESS : (int) exchange.getLength()) + Long.BYTES;
        ByteBuilder body = new ByteBuilder(Math.min(capacity, FIRST_READ_BYTES));
        // An upload that stalls at its start never gets to hold the memory that it claims.
        return fill(body)
                .thenCompose(isFull -> exchange.reserve(HeapFootprint.ofArray(roundedUp(capacity)) + workBytes, thread)
                        .thenCompose(reserved -> isFull ? readRest(body, capacity) : completedFuture(body)))
                .thenCompose(sent -> isAsSent || isPlainText(checked(sent), charset)
                        ? completedFuture(checked(sent))
                        : CompletableFuture.supplyAsync(() -> decode(sent, charset), exchange.getContext()));
    }

    private CompletableFuture<ByteBuilder> readRest(ByteBuilder body, int capacity) {
        if (isPooled(capacity)) {
            pooled = ARRAYS.acquire(capacity, false);
            body.moveTo(pooled.getByteBuffer().array());
        } else {
            exchange.lease.allocate(0, () -> body.growTo(capacity));
        }
        return fillAndGrow(body);
    }

    private CompletableFuture<ByteBuilder> fillAndGrow(ByteBuilder body) {
        return fill(body).thenCompose(isFull -> isFull ? fillAndGrow(grown(body)) : completedFuture(body));
    }

    /** Says whether the array is full, or else the body has ended. */
    private CompletableFuture<Boolean> fill(ByteBuilder body) {
        CompletableFuture<Boolean> isFull = new CompletableFuture<>();
        fill(body, isFull);
        return isFull;
    }

    private void fill(ByteBuilder body, CompletableFuture<Boolean> isFull) {
        while (true) {
            Content.Chunk chunk = unread == null ? exchange.read() : unread;
            unread = null;
            if (chunk == null) {
                exchange.demand(Invocable.from(
                        Invocable.InvocationType.NON_BLOCKING, () -> thread.execute(() -> fill(body, isFull))));
                return;
            }
            if (chunk.getFailure() != null) {
                isFull.completeExceptionally(Uploads.unreadable(IO.rethrow(chunk.getFailure())));
                return;
            }
            if (body.fillFrom(chunk.getByteBuffer())) {
                unread = chunk;
                isFull.complete(true);
                return;
            }
            chunk.release();
            if (chunk.isLast()) {
                isFull.complete(false);
                return;
            }
        }
    }

    /** No packed form and no byte order mark begins with a printable ASCII character. */
    private static boolean isPlainText(ByteBuilder body, Charset charset) {
        return body.length() == 0 || (body.array()[0] >= ' ' && charset.equals(UTF_8));
    }

    private ByteBuilder decode(ByteBuilder sent, Charset charset) {
        exchange.lease.add(FIRST_READ_BYTES);
        ByteBuilder text = new ByteBuilder(FIRST_READ_BYTES);
        try (InputStream in = TextStreams.decode(
                Compression.gunzip(new ByteArrayInputStream(sent.array(), 0, sent.length())), charset)) {
            while (text.fillFrom(in)) {
                grown(text);
            }
            return checked(text);
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }

    private ByteBuilder grown(ByteBuilder body) {
        int old = checked(body).length();
        int larger = old > maxBytes / 4 ? maxBytes + Long.BYTES : 2 * old;
        exchange.lease.allocate(HeapFootprint.ofArray(larger), () -> body.growTo(larger));
        exchange.lease.drop(HeapFootprint.ofArray(old));
        return body;
    }

    private ByteBuilder checked(ByteBuilder body) {
        if (body.length() > maxBytes) {
            throw tooLarge.get();
        }
        return body;
    }

    private static boolean isPooled(int bytes) {
        return bytes > Filter.SMALL_BYTES && bytes <= LARGEST_POOLED_BYTES;
    }

    private static int roundedUp(int bytes) {
        return isPooled(bytes) ? IntMath.ceilingPowerOfTwo(bytes) : bytes;
    }
}
