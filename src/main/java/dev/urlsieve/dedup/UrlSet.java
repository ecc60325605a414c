package dev.urlsieve.dedup;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A set of URLs that may call a new one seen, at the chosen rate, but never a seen one new. */
public interface UrlSet extends UrlFilter {
    DedupKeys keys();

    /** Later calls see it once this returns, and the result comes once it is stored. */
    CompletableFuture<Answers> change(SetChange change);

    /** The same, for the items of its queue. */
    CompletableFuture<QueueChange.Result> change(QueueChange change);

    /** The first of the failed items whose key is {@code from} or more, by key. */
    List<Item> failed(long from, int most);

    /** The same, but null, with nothing done, if it would have to wait for its turn or for a network. */
    default @Nullable CompletableFuture<Answers> tryChange(SetChange change) {
        return null;
    }

    /** The call with this idempotency key won't be sent again, so its answers may go with a later change. Never waits. */
    void release(String idempotencyKey);

    /** If so, no call waits for a disk or a network, and a check waits for nothing. */
    default boolean isInMemory() {
        return false;
    }

    /** Whether a change would now have to wait for its turn. */
    default boolean isChanging() {
        return false;
    }

    @Override
    default Answers add(UrlBatch urls, @Nullable String idempotencyKey) {
        return Completions.await(change(new SetChange(true, urls, idempotencyKey)));
    }

    @Override
    default Answers remove(UrlBatch urls) {
        return Completions.await(change(new SetChange(false, urls, null)));
    }

    @Override
    default String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return keys().normalize(urls, index);
    }
}
