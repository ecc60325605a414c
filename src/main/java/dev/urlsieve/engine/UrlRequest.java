package dev.urlsieve.engine;

import dev.urlsieve.filter.UrlBatch;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An add, a check or a remove.
 *
 * @param single whether the caller sent one URL on its own, and wants all that can be said about it
 * @param options among {@link Filter#optionNames}
 * @param memory is told what the work needs besides the URLs, and may refuse
 */
public record UrlRequest(
        Operation operation,
        UrlBatch urls,
        boolean single,
        Map<String, String> options,
        @Nullable String idempotencyKey,
        LongConsumer memory) {
    public UrlRequest(Operation operation, UrlBatch urls) {
        this(operation, urls, false, Map.of(), null, bytes -> {});
    }
}
