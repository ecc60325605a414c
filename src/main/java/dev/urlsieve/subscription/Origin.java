package dev.urlsieve.subscription;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where a feed is published. Its refusals never repeat the address. */
interface Origin {
    /** Closing it closes {@code resource}, which the content comes from. */
    record Fetched(InputStream content, Closeable resource, Version version) implements Closeable {
        @Override
        public void close() throws IOException {
            resource.close();
        }
    }

    /** Null if the feed is still at {@code held}. */
    @Nullable
    Fetched fetch(Version held) throws IOException;

    /** How long the publisher asked us to stay away, in its last reply. */
    default Duration retryAfter() {
        return Duration.ZERO;
    }

    /** Ends any wait in {@link #fetch}, now and from now on. */
    default void abort() {}
}
