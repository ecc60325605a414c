package dev.urlsieve.subscription;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.urlsieve.filter.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Takes a reply's body into a temporary file, so that the blacklist never waits for a slow server. */
final class Download implements HttpResponse.BodySubscriber<Void>, Closeable {
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final FeedLimits limits;
    private final FileChannel file;
    private Flow.@Nullable Subscription flow;

    Download(Path folder, FeedLimits limits) throws IOException {
        this.limits = limits;
        // On Unix the name goes at once, so that not even kill -9 leaves the file behind.
        file = FileChannel.open(
                folder.resolve("download-" + UUID.randomUUID()), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }

    /** Closing it deletes the file. */
    InputStream content() throws IOException {
        return Channels.newInputStream(file.position(0));
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        flow = subscription;
        subscription.request(1);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        Flow.Subscription subscription = Objects.requireNonNull(flow);
        try {
            append(buffers);
            subscription.request(1);
        } catch (Refusal refusal) {
            done.completeExceptionally(refusal);
            subscription.cancel();
        }
    }

    private void append(List<ByteBuffer> buffers) {
        try {
            for (ByteBuffer buffer : buffers) {
                if (file.position() + buffer.remaining() > limits.maxBytes()) {
                    throw limits.tooLarge();
                }
                while (buffer.hasRemaining()) {
                    file.write(buffer);
                }
            }
        } catch (IOException e) {
            throw new Refusal(Refusal.Kind.NO_SPACE, "The download could not be saved in the data folder: " + e);
        }
    }

    @Override
    public void onError(Throwable failure) {
        done.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        done.complete(null);
    }

    @Override
    public CompletionStage<Void> getBody() {
        return done;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
