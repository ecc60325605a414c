package dev.urlsieve.subscription;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Where a feed is published. Its refusals never repeat the address. */
interface Origin {
    record Fetched(InputStream content, Version version) {}

    /** Null if the feed is still at {@code held}. The caller closes the content. */
    @Nullable
    Fetched fetch(Version held) throws IOException;

    /** Ends any wait in {@link #fetch}, now and from now on. */
    default void abort() {}
}
