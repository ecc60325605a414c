package dev.urlsieve.dedup;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.PendingAnswers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.url.InvalidUrlException;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A set of URLs that may call a new one seen, at the chosen rate, but never a seen one new.
 *
 * <p>Changes take turns under one lock, which gives them the order of the journal, and wait for the disk outside it.
 * No reply to a change, not even "seen", rests on a record that isn't stored yet. Checks take no lock.
 */
public final class DedupFilter implements UrlFilter {
    /** The state after {@code position} journal records. Writing it ends in a refusal if it turns out not to hold. */
    public record Snapshot(long position, Records.Content content) {}

    private final FilterSettings settings;
    private final DedupKeys keys;
    private final DedupState state;
    private final Journal journal;
    private final InstantSource clock;
    private long takeBacks;
    private boolean closed;

    public DedupFilter(FilterDefinition definition, DedupState state, Journal journal, InstantSource clock) {
        this.settings = definition.settings();
        this.keys = new DedupKeys(definition);
        this.state = state;
        this.journal = journal;
        this.clock = clock;
    }

    @Override
    public Answers add(UrlBatch urls, @Nullable String idempotencyKey) {
        return beginAdd(urls, idempotencyKey == null ? null : keys.request(idempotencyKey, urls))
                .await();
    }

    @Override
    public PendingAnswers beginAdd(UrlBatch urls) {
        return beginAdd(urls, null);
    }

    private PendingAnswers beginAdd(UrlBatch urls, IdempotencyLog.@Nullable Request request) {
        HashedBatch batch = keys.hash(urls);
        return change(batch, takeBack -> state.add(batch.keys(), batch::sampleText, request, clock.millis(), takeBack));
    }

    @Override
    public boolean answersFromMemory() {
        return true;
    }

    @Override
    public Answers remove(UrlBatch urls) {
        HashedBatch batch = keys.hash(urls);
        return change(batch, takeBack -> state.remove(batch.keys(), null, clock.millis(), takeBack))
                .await();
    }

    @Override
    public Answers check(UrlBatch urls) {
        HashedBatch batch = keys.hash(urls);
        return batch.answer(state.check(batch.keys(), clock.millis()));
    }

    @Override
    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return keys.normalize(urls, index);
    }

    @Override
    public synchronized List<String> sample(int count) {
        expire();
        return state.sample().draw(count, ThreadLocalRandom.current());
    }

    @Override
    public FilterSettings settings() {
        return settings;
    }

    @Override
    public synchronized FilterStats stats() {
        expire();
        return GenerationStats.total(state.stats());
    }

    public synchronized long storedBytes() {
        return state.storedBytes();
    }

    /** Frees what has outlived its time, in a filter that nobody calls too. */
    public synchronized void expire() {
        state.expire(clock.millis());
    }

    /** Says whether later changes will be replayed on top of the snapshot, as they won't on a backup. */
    public synchronized Snapshot snapshot(boolean laterChangesWillBeReplayed) {
        prepareToChange();
        long takeBacksBefore = takeBacks;
        Records.Content frozen = state.freeze(laterChangesWillBeReplayed);
        return new Snapshot(journal.position(), out -> {
            frozen.write(out);
            // The bits just written may hold parts of any change made so far.
            awaitOrTakeBack(latestUnlessTakenBackSince(takeBacksBefore));
        });
    }

    /** Gives up the filter's memory. Later changes are refused. */
    public synchronized void close() {
        closed = true;
        state.close();
    }

    private PendingAnswers change(HashedBatch batch, Function<UndoLog, DedupState.Change> makeChange) {
        DedupState.Change change;
        Journal.Commit commit;
        synchronized (this) {
            prepareToChange();
            journal.checkWritable();
            UndoLog takeBack = new UndoLog();
            try {
                change = makeChange.apply(takeBack);
                byte[] record = change.record();
                commit = record == null ? journal.latest() : journal.append(record, takeBack);
            } catch (RuntimeException | Error e) {
                takeBack.run();
                // A refusal comes before any bit is set.
                takeBacks += e instanceof Refusal ? 0 : 1;
                throw e;
            }
        }
        Answers answers = batch.answer(change.answers());
        return () -> {
            awaitOrTakeBack(commit);
            return answers;
        };
    }

    private void awaitOrTakeBack(Journal.Commit commit) {
        try {
            commit.await();
        } catch (RuntimeException | Error e) {
            takeBackFailures();
            throw e;
        }
    }

    private synchronized Journal.Commit latestUnlessTakenBackSince(long takeBacksBefore) {
        if (takeBacks != takeBacksBefore) {
            throw Refusal.unavailable("A write failed while the filter was being copied.");
        }
        return journal.latest();
    }

    private synchronized void prepareToChange() {
        if (closed) {
            throw Refusal.filterGone();
        }
        takeBackFailures();
    }

    private synchronized void takeBackFailures() {
        if (journal.takeBackFailures()) {
            takeBacks++;
        }
    }
}
