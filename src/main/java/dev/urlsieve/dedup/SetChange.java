package dev.urlsieve.dedup;

import dev.urlsieve.filter.UrlBatch;
import org.jspecify.annotations.Nullable;

/**
 * An add or a remove.
 *
 * @param toQueue with which an add queues its new URLs too
 */
public record SetChange(
        boolean isAdd,
        UrlBatch urls,
        @Nullable String idempotencyKey,
        @Nullable ToQueue toQueue) {
    public SetChange(boolean isAdd, UrlBatch urls, @Nullable String idempotencyKey) {
        this(isAdd, urls, idempotencyKey, null);
    }
}
