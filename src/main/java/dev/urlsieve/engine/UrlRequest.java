package dev.urlsieve.engine;

import dev.urlsieve.dedup.SetChange;
import dev.urlsieve.dedup.ToQueue;
import dev.urlsieve.filter.UrlBatch;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An add, a check or a remove.
 *
 * @param single whether the caller sent one URL on its own, and wants all that can be said about it
 * @param takesPart whether a full filter may take some of the items and refuse the rest, as RedisBloom does
 * @param options among {@link Filter#optionNames}
 * @param toQueue with which a seen-set's add queues its new URLs too
 * @param keyName the caller's, for a change that the audit log takes
 * @param memory is told what the work needs besides the URLs, and may refuse
 */
public record UrlRequest(
        Operation operation,
        UrlBatch urls,
        boolean single,
        boolean takesPart,
        Map<String, String> options,
        @Nullable String idempotencyKey,
        @Nullable ToQueue toQueue,
        String keyName,
        LongConsumer memory) {
    public UrlRequest(Operation operation, UrlBatch urls) {
        this(operation, urls, false, false, Map.of(), null, null, "", bytes -> {});
    }

    public static UrlRequest addWhatFits(UrlBatch urls, Caller caller) {
        return new UrlRequest(Operation.ADD, urls, false, true, Map.of(), null, null, caller.name, bytes -> {});
    }

    SetChange asChange() {
        return new SetChange(operation == Operation.ADD, urls, idempotencyKey, toQueue);
    }
}
