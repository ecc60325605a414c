package dev.urlsieve.queue;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A change to items that are in a queue. Made again on the same queue at the same time, it has the same effect. */
public sealed interface QueueChange extends Serializable {
    /** Stored by position. */
    enum Verb {
        DONE,
        RENEW,
        RELEASE,
        /** A release that counts as an attempt. */
        FAIL,
        /** The same, and the last. */
        GIVE_UP
    }

    /** It stops early at the item that takes it past {@code bytes}. */
    record Take(int count, int bytes, long leaseMillis, int lease) implements QueueChange {
        public static final int MOST_BYTES = 1 << 20;

        public static Take of(int count, long leaseMillis) {
            return new Take(
                    count, MOST_BYTES, leaseMillis, ThreadLocalRandom.current().nextInt());
        }

        /** What is left of it after those. Null if nothing is. */
        public @Nullable Take after(List<Item> taken) {
            int bytesLeft =
                    bytes - taken.stream().mapToInt(item -> item.bytes().length).sum();
            return taken.size() >= count || bytesLeft <= 0
                    ? null
                    : new Take(count - taken.size(), bytesLeft, leaseMillis, lease);
        }
    }

    /** The time is that of the new lease, or of the delay. */
    record Settle(Verb verb, List<ItemId> ids, long millis) implements QueueChange {}

    /** Has every failed item wait again. */
    record Retry() implements QueueChange {}

    /**
     * What a change did.
     *
     * @param items of a take
     * @param stale the positions of the ids that hold no item
     */
    record Result(List<Item> items, long changed, BitSet stale) implements Serializable {}
}
