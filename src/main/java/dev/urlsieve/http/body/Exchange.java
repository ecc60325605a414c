package dev.urlsieve.http.body;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Strings;
import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.Caller;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.RequestBudget;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * One request, from its head to the end of its reply: who sent it, the memory that it holds, and its body's pace. It is
 * also the callback that ends it. Nothing here waits, and one thread uses it at a time.
 */
public final class Exchange extends Request.Wrapper implements Callback {
    private static final Duration WAIT_FOR_MEMORY = Duration.ofSeconds(2);
    private static final long MEMORY_POLL_MILLIS = 10;
    private static final long NANOS_PER_BYTE = Duration.ofSeconds(1).toNanos() / Limits.SLOWEST_BYTES_PER_SECOND;

    public final Response response;
    public final Caller caller;
    public final RequestBudget.Lease lease;
    private final Callback done;
    private final Limits limits;
    private Runnable onEnd = () -> {};

    /** Time spent waiting for the body draws on it, and bytes restore it. A trickle would pass a time-out for days. */
    private long creditNanos;

    private long waitingSince;
    private boolean isWaiting;
    private boolean isWatched;
    private boolean isBodyAskedFor;
    private boolean hasBodyEnded;

    public Exchange(
            Request request, Response response, Callback done, Caller caller, RequestBudget budget, Limits limits) {
        super(request);
        this.response = response;
        this.done = done;
        this.caller = caller;
        this.lease = budget.newLease();
        this.limits = limits;
        creditNanos = limits.stallTimeout().toNanos();
        hasBodyEnded = request.getLength() <= 0 && !request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
        // The time-out is for the caller. Our own work may take longer.
        addIdleTimeoutListener(timeout -> false);
    }

    public @Nullable String header(String name) {
        return getHeaders().get(name);
    }

    public FormFields query(String... allowed) {
        return query(List.of(allowed));
    }

    public FormFields query(List<String> allowed) {
        return FormFields.ofQuery(Strings.nullToEmpty(getHttpURI().getQuery()), allowed);
    }

    /** Only a request that holds no memory waits for some, so none can wait for each other. */
    public CompletableFuture<Boolean> reserve(long bytes, Executor thread) {
        return reserve(bytes, thread, 0);
    }

    /**
     * Goes on where the request was read, even if the work is done. Replies then leave in bursts, and wake their callers
     * less often, and a journal's thread is free for its next write.
     */
    <T> CompletableFuture<T> onSelector(CompletableFuture<T> work) {
        return work.whenCompleteAsync(
                (result, failure) -> {}, (Executor) getConnectionMetaData().getConnection());
    }

    /** Runs when the reply has been sent or given up. */
    void onEnd(Runnable cleanUp) {
        onEnd = cleanUp;
    }

    /** From now on a caller that stalls is cut off. This sets a timer, which would slow the calls that can't stall. */
    public void watchForStalls() {
        if (!isWatched) {
            isWatched = true;
            setIdleTimeout(limits.stallTimeout().toMillis());
        }
    }

    public void send(String type, byte[] body) {
        if (body.length > Filter.SMALL_BYTES) {
            watchForStalls();
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
        response.write(true, ByteBuffer.wrap(body), this);
    }

    @Override
    public Content.@Nullable Chunk read() {
        Content.Chunk chunk = super.read();
        if (chunk == null) {
            return null;
        }
        creditNanos += chunk.remaining() * NANOS_PER_BYTE - (isWaiting ? System.nanoTime() - waitingSince : 0);
        creditNanos = Math.min(creditNanos, limits.stallTimeout().toNanos());
        isWaiting = false;
        if (chunk.getFailure() instanceof TimeoutException || (creditNanos < 0 && !chunk.isLast())) {
            chunk.release();
            chunk = Content.Chunk.from(new SocketTimeoutException());
        }
        hasBodyEnded |= chunk.isLast();
        return chunk;
    }

    @Override
    public void demand(Runnable onContent) {
        watchForStalls();
        isBodyAskedFor = true;
        isWaiting = true;
        waitingSince = System.nanoTime();
        super.demand(onContent);
    }

    /** Jetty would give the rest of the body up. It is read once the reply is out. */
    @Override
    public boolean consumeAvailable() {
        return hasBodyEnded;
    }

    @Override
    public void succeeded() {
        release();
        // A client that sends all before it reads sees a refusal only if we take its body. One that asks is spared
        // that.
        if (hasBodyEnded || (!isBodyAskedFor && getHeaders().contains(HttpHeader.EXPECT))) {
            finish();
        } else {
            discardBody();
        }
    }

    @Override
    public void failed(Throwable failure) {
        release();
        done.failed(failure);
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }

    private CompletableFuture<Boolean> reserve(long bytes, Executor thread, long waitedMillis) {
        try {
            lease.add(bytes);
            return completedFuture(true);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.UNAVAILABLE
                    || !lease.isEmpty()
                    || waitedMillis >= WAIT_FOR_MEMORY.toMillis()) {
                throw refusal;
            }
            Executor later = CompletableFuture.delayedExecutor(MEMORY_POLL_MILLIS, TimeUnit.MILLISECONDS, thread);
            return completedFuture(true)
                    .thenComposeAsync(now -> reserve(bytes, thread, waitedMillis + MEMORY_POLL_MILLIS), later);
        }
    }

    private void discardBody() {
        getContext().execute(() -> {
            while (!hasBodyEnded && Request.getContentBytesRead(this) < 2L * limits.batchBytes()) {
                Content.Chunk chunk = read();
                if (chunk == null) {
                    demand(this::discardBody);
                    return;
                }
                chunk.release();
            }
            finish();
        });
    }

    private void release() {
        onEnd.run();
        lease.resize(0);
    }

    private void finish() {
        if (isWatched) {
            setIdleTimeout(getConnectionMetaData().getConnector().getIdleTimeout());
        }
        done.succeeded();
    }

    private void setIdleTimeout(long millis) {
        getConnectionMetaData().getConnection().getEndPoint().setIdleTimeout(millis);
    }
}
