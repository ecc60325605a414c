package dev.urlsieve.dedup;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UndoLog;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import java.time.InstantSource;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A seen-set that is whole on this node. Checks take no lock. */
public final class DedupFilter implements UrlSet {
    private final FilterSettings settings;
    private volatile DedupKeys keys;
    private final DedupState state;
    private final GroupCommit<byte[]> commits;
    private final InstantSource clock;
    private final Queue<Fingerprint> released = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    public DedupFilter(FilterDefinition definition, DedupState state, Journal<byte[]> journal, InstantSource clock) {
        this.settings = definition.settings();
        this.keys = new DedupKeys(definition);
        this.state = state;
        this.commits = new GroupCommit<>(journal, record -> record.length);
        this.clock = clock;
    }

    @Override
    public DedupKeys keys() {
        return keys;
    }

    /** Once the definition is stored. */
    public void redefine(FilterDefinition definition) {
        keys = new DedupKeys(definition);
    }

    @Override
    public CompletableFuture<Answers> change(SetChange change) {
        HashedBatch batch = keys.hash(change);
        return commits.change(stepOf(change, batch)).thenApply(batch::answer);
    }

    @Override
    public @Nullable CompletableFuture<Answers> tryChange(SetChange change) {
        HashedBatch batch = keys.hash(change);
        CompletableFuture<boolean[]> made = commits.tryChange(stepOf(change, batch));
        return made == null ? null : made.thenApply(batch::answer);
    }

    @Override
    public CompletableFuture<QueueChange.Result> change(QueueChange change) {
        return commits.change(undo -> {
            checkOpen();
            return state.change(change, clock.millis(), undo);
        });
    }

    @Override
    public List<Item> failed(long from, int most) {
        return Item.page(commits.betweenChanges(() -> state.failed(from, most, clock.millis())).stream(), most);
    }

    private Function<UndoLog, GroupCommit.Change<boolean[], byte[]>> stepOf(SetChange change, HashedBatch batch) {
        String key = change.idempotencyKey();
        IdempotencyLog.Request request = key == null ? null : keys.request(change, key);
        Queued queued = keys.queued(change, batch);
        return undo -> {
            checkOpen();
            forgetReleased();
            return change.isAdd()
                    ? state.add(batch.keys(), batch::sampleText, queued, request, clock.millis(), undo)
                    : state.remove(batch.keys(), request, clock.millis(), undo);
        };
    }

    @Override
    public void release(String idempotencyKey) {
        released.add(keys.requestKey(idempotencyKey));
    }

    @Override
    public boolean isInMemory() {
        return true;
    }

    @Override
    public boolean isChanging() {
        return commits.isChanging();
    }

    @Override
    public Answers check(UrlBatch urls) {
        HashedBatch batch = keys.hash(urls);
        return batch.answer(state.check(batch.keys(), clock.millis()));
    }

    @Override
    public List<String> sample(int count) {
        return expiredFirst(() -> keys.draw(state.sample(), count));
    }

    @Override
    public FilterSettings settings() {
        return settings;
    }

    @Override
    public FilterStats stats() {
        return expiredFirst(() -> GenerationStats.total(state.stats()).with(state.queueCounts(clock.millis())));
    }

    public long storedBytes() {
        return commits.betweenChanges(state::storedBytes);
    }

    /** Frees what has outlived its time, in a filter that nobody calls too. */
    public void expire() {
        expiredFirst(() -> true);
    }

    public GroupCommit.Snapshot<Long> snapshot(boolean laterChangesWillBeReplayed, Supplier<Long> position) {
        checkOpen();
        return commits.snapshot(state, laterChangesWillBeReplayed, position);
    }

    /** Stores the changes under way, and gives up the filter's memory. Later changes are refused. */
    public void close() {
        closed = true;
        commits.runWhenStored(state::close);
    }

    private <T> T expiredFirst(Supplier<T> read) {
        return commits.betweenChanges(() -> {
            forgetReleased();
            state.expire(clock.millis());
            return read.get();
        });
    }

    private void forgetReleased() {
        for (Fingerprint key = released.poll(); key != null; key = released.poll()) {
            state.release(key);
        }
    }

    private void checkOpen() {
        if (closed) {
            throw Refusal.filterGone();
        }
    }
}
