package dev.urlsieve.dedup;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.GroupCommit.Change;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UndoLog;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.NewItems;
import dev.urlsieve.queue.QueueChange;
import dev.urlsieve.queue.QueueFormat;
import dev.urlsieve.queue.UrlQueue;
import dev.urlsieve.sample.SampleContents;
import dev.urlsieve.sample.UrlSample;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** All that a dedup filter knows, the changes to it, and the records that repeat them. Only {@link #check} is thread-safe. */
public final class DedupState {
    private static final byte ADD = 1;
    private static final byte REMOVE = 2;
    private static final byte REMOVE_WITH_ANSWER = 3;
    private static final byte ADD_AND_QUEUE = 4;
    private static final byte QUEUE_CHANGE = 5;

    /** In place of the number of generations, which then follows the queue. */
    private static final int HAS_QUEUE = -1;

    private static final int RECORD_SLACK_BYTES = 256;
    private static final long EMPTY_BYTES = 512;

    /** Removals and items that are replayed may take this many times the budget, as later records often free it. */
    private static final double REPLAY_OVERDRAFT = 1.4;

    final Generations generations;

    /** Each may have left bits in a snapshot that was being written. */
    long undoneAdds;

    private final int maxAttempts;
    private final MemoryBudget filterMemory;
    private final IdempotencyLog idempotency;

    /** These go into the next record that has answers, or a restart would have to find room for them again. */
    private final List<IdempotencyLog.Entry> releases = new ArrayList<>();

    /** Null until it is first used. */
    private @Nullable UrlQueue queue;

    public DedupState(ShardSpec spec, Resources resources) {
        maxAttempts = spec.maxAttempts();
        filterMemory = resources.filterMemory();
        generations = new Generations(spec, resources.filterMemory());
        idempotency = new IdempotencyLog(resources.idempotencyMemory());
    }

    public boolean[] check(Fingerprints keys, long now) {
        Selection absent = Selection.all(keys);
        generations.retainAbsent(keys, absent, now);
        return absent.dropped(keys);
    }

    /** Asks for the text of those keys only that enter the sample. */
    public Change<boolean[], byte[]> add(
            Fingerprints keys,
            IntFunction<String> sampleText,
            @Nullable Queued queued,
            IdempotencyLog.@Nullable Request request,
            long now,
            UndoLog undo) {
        IdempotencyLog.Entry first = request == null ? null : idempotency.findOrMakeRoom(request, keys.size(), now);
        if (first != null) {
            return new Change<>(first.answers(keys.size()), null);
        }
        generations.expire(now);
        Generation open = generations.open(now);
        Selection undecided = Selection.all(keys);
        for (Generation older : generations.live()) {
            if (older != open) {
                older.retainAbsent(keys, undecided);
            }
        }
        boolean[] added = new boolean[keys.size()];
        open.add(keys, undecided, added, undo, () -> undoneAdds++);
        SampleContents sampled = open.addToSample(keys, added, sampleText);
        Fingerprints fresh = keys.only(added);
        boolean[] answers = added;
        NewItems items = null;
        if (queued != null) {
            answers = added.clone();
            if (queued.force()) {
                Arrays.fill(answers, true);
            }
            queue().dropFailed(queued.items(), key -> added[key], undo);
            items = queue().add(queued.items(), answers, undo);
            // One that has expired or been removed while it was unfinished is new, and in the queue already.
            for (int key = 0; key < added.length; key++) {
                answers[key] |= added[key];
            }
        }
        if (request == null && fresh.size() == 0 && (items == null || items.size() == 0)) {
            return new Change<>(answers, null);
        }
        return new Change<>(
                answers,
                addRecord(
                        open,
                        fresh,
                        sampled,
                        request == null ? List.of() : remember(request, now, answers, undo),
                        items));
    }

    public Change<QueueChange.Result, byte[]> change(QueueChange change, long now, UndoLog undo) {
        UrlQueue.Changed changed = queue().change(change, now, undo);
        QueueChange toStore = changed.toStore();
        return new Change<>(
                changed.result(),
                toStore == null
                        ? null
                        : Records.encode(RECORD_SLACK_BYTES, out -> {
                            out.writeByte(QUEUE_CHANGE);
                            QueueFormat.write(toStore, out);
                            out.writeLong(now);
                        }));
    }

    public QueueCounts queueCounts(long now) {
        return queue == null ? QueueCounts.EMPTY : queue.counts(now);
    }

    public List<Item> failed(long from, int most, long now) {
        return queue == null ? List.of() : queue.failed(from, most, now);
    }

    public boolean hasUnfinished() {
        return queue != null && !queue.isEmpty();
    }

    /** See {@link UrlQueue#topPriority}. */
    public long topPriority() {
        return queue().topPriority();
    }

    /** Null if it is empty. */
    Records.@Nullable Content freezeQueue() {
        return hasUnfinished() ? queue().freeze() : null;
    }

    static void writeQueue(Records.@Nullable Content entries, DataOutput out) throws IOException {
        if (entries != null) {
            out.writeInt(HAS_QUEUE);
            entries.write(out);
            QueueFormat.writeEnd(out);
        }
    }

    /** Has the reader take any queue, and returns the number of generations. */
    static int readQueue(DataInput in, IOConsumer<DataInput> reader, int mostGenerations) throws IOException {
        int count = in.readInt();
        if (count == HAS_QUEUE) {
            reader.accept(in);
            return Records.readCount(in, mostGenerations);
        }
        if (count < 0 || count > mostGenerations) {
            throw new StreamCorruptedException("a length is out of range");
        }
        return count;
    }

    private UrlQueue queue() {
        if (queue == null) {
            queue = new UrlQueue(maxAttempts, filterMemory);
        }
        return queue;
    }

    /** Returns what the change's record must hold. */
    private List<IdempotencyLog.Entry> remember(
            IdempotencyLog.Request request, long now, boolean[] answers, UndoLog undo) {
        IdempotencyLog.Entry answer = IdempotencyLog.Entry.of(request, now, answers);
        undo.add(() -> forget(request.key()));
        idempotency.remember(answer, now);
        List<IdempotencyLog.Entry> toStore = new ArrayList<>(releases);
        releases.clear();
        toStore.add(answer);
        return toStore;
    }

    /** The same as {@link #forget}, where the journal has no other way to say so. */
    void release(Fingerprint requestKey) {
        if (forget(requestKey)) {
            releases.add(IdempotencyLog.Entry.releasing(requestKey));
        }
    }

    /** For a request that is known not to come again. Says whether its answer was kept. */
    public boolean forget(Fingerprint requestKey) {
        return idempotency.forget(requestKey);
    }

    private static byte[] addRecord(
            Generation generation,
            Fingerprints keys,
            SampleContents sampled,
            List<IdempotencyLog.Entry> answers,
            @Nullable NewItems items) {
        int itemBytes = items == null ? 0 : items.bytes() + items.size() * Long.BYTES;
        return Records.encode(
                keys.size() * (2 * Long.BYTES + 1) + sampled.likelyBytes() + itemBytes + RECORD_SLACK_BYTES, out -> {
                    out.writeByte(items == null ? ADD : ADD_AND_QUEUE);
                    if (items != null) {
                        items.write(out);
                    }
                    out.writeLong(generation.start);
                    keys.write(out);
                    sampled.write(out);
                    writeAnswers(answers, out);
                });
    }

    public Change<boolean[], byte[]> remove(
            Fingerprints keys, IdempotencyLog.@Nullable Request request, long now, UndoLog undo) {
        IdempotencyLog.Entry first = request == null ? null : idempotency.findOrMakeRoom(request, keys.size(), now);
        if (first != null) {
            return new Change<>(first.answers(keys.size()), null);
        }
        generations.expire(now);
        boolean[] removed = new boolean[keys.size()];
        Set<Fingerprint> answered = new HashSet<>();
        Map<Long, Fingerprints> byGeneration = new LinkedHashMap<>();
        for (Generation generation : generations.live()) {
            Selection absent = Selection.all(keys);
            generation.retainAbsent(keys, absent);
            boolean[] present = absent.dropped(keys);
            for (int key = 0; key < present.length; key++) {
                removed[key] |= present[key] && answered.add(keys.get(key));
            }
            if (absent.size() < keys.size()) {
                Fingerprints gone = keys.only(present);
                generation.reserveRemovals(gone.size());
                generation.remove(gone, undo);
                byGeneration.put(generation.start, gone);
            }
        }
        if (request == null) {
            return new Change<>(removed, byGeneration.isEmpty() ? null : removeRecord(byGeneration, List.of()));
        }
        return new Change<>(removed, removeRecord(byGeneration, remember(request, now, removed, undo)));
    }

    private static byte[] removeRecord(Map<Long, Fingerprints> byGeneration, List<IdempotencyLog.Entry> answers) {
        return Records.encode(RECORD_SLACK_BYTES, out -> {
            out.writeByte(answers.isEmpty() ? REMOVE : REMOVE_WITH_ANSWER);
            out.writeInt(byGeneration.size());
            for (Map.Entry<Long, Fingerprints> part : byGeneration.entrySet()) {
                out.writeLong(part.getKey());
                part.getValue().write(out);
            }
            if (!answers.isEmpty()) {
                writeAnswers(answers, out);
            }
        });
    }

    /** Repeats the change in a journal record. */
    public void replay(byte[] record, long now) throws IOException {
        DataInput in = Records.open(record);
        switch (in.readByte()) {
            case ADD -> replayAdd(in, now);
            case ADD_AND_QUEUE -> {
                queue().replayAdd(NewItems.read(in));
                checkOverdraft();
                replayAdd(in, now);
            }
            case QUEUE_CHANGE -> queue().replay(QueueFormat.readChange(in), in.readLong());
            case REMOVE -> replayRemove(in);
            case REMOVE_WITH_ANSWER -> {
                replayRemove(in);
                readAnswers(in, now);
            }
            default -> throw new StreamCorruptedException("a record is of an unknown type");
        }
    }

    private void replayAdd(DataInput in, long now) throws IOException {
        generations.startingAt(in.readLong()).replayAdd(Fingerprints.read(in, count -> {}), in);
        readAnswers(in, now);
    }

    private void replayRemove(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            generations.startingAt(in.readLong()).remove(Fingerprints.read(in, count -> {}), new UndoLog());
        }
        checkOverdraft();
    }

    private void checkOverdraft() {
        filterMemory.checkWithin(REPLAY_OVERDRAFT, "This filter");
    }

    /** After the last record: refuses if the removals and items that are left don't fit the budget. */
    public void endReplay() {
        filterMemory.checkWithin(1, "This filter");
    }

    /** The state as it is now, to be written while changes go on. */
    public Records.Content freeze(boolean laterChangesWillBeReplayed) {
        List<Generation.Frozen> frozen =
                generations.live().stream().map(Generation::freeze).toList();
        // A backup becomes another filter, to which no caller has sent a key.
        Records.Content answers =
                laterChangesWillBeReplayed ? idempotency.freeze() : out -> writeAnswers(List.of(), out);
        Records.Content items = freezeQueue();
        return out -> {
            writeQueue(items, out);
            Records.writeAll(frozen, (generation, to) -> generation.write(to, laterChangesWillBeReplayed), out);
            answers.write(out);
        };
    }

    /**
     * The snapshot of a new filter, if the budget has room for it. Allocating its bits just for this would leave a
     * hole in the heap beside every filter, and soon no stretch long enough for a large batch.
     */
    public static Records.Content empty(ShardSpec spec, Resources resources) {
        checkRoomFor(spec, 1, resources);
        return out -> {
            out.writeInt(0);
            writeAnswers(List.of(), out);
        };
    }

    /** Refuses unless the budget has room for that many new states. */
    public static void checkRoomFor(ShardSpec spec, long states, Resources resources) {
        Generations.reserveFirstLayers(spec, states, resources.filterMemory()).close();
    }

    /** Fills a new state from a snapshot or backup. */
    public void read(DataInput in, long now) throws IOException {
        for (int left = readQueue(in, from -> queue().read(from, this::checkOverdraft), generations.most());
                left > 0;
                left--) {
            generations.startingAt(in.readLong()).read(in);
        }
        readAnswers(in, now);
    }

    public UrlSample sample() {
        return generations.sample();
    }

    /** No key whose low half is this or more can enter the sample, until a new generation begins. */
    public long sampleThreshold() {
        List<Generation> live = generations.live();
        return live.isEmpty()
                ? Long.MAX_VALUE
                : live.get(live.size() - 1).sample.threshold();
    }

    public List<GenerationStats> stats() {
        return generations.stats();
    }

    /** Disk use and restart time follow a filter's size, not its history, and expired URLs leave the disk. */
    public static boolean needsSnapshot(long storedBytes, long diskBytes, long slackBytes) {
        return diskBytes > (storedBytes == 0 ? EMPTY_BYTES : 2 * storedBytes + slackBytes);
    }

    /** About the size of a snapshot, or more. */
    public long storedBytes() {
        return generations.live().stream().mapToLong(Generation::storedBytes).sum()
                + idempotency.storedBytes()
                + (queue == null ? 0 : queue.memoryBytes());
    }

    public void expire(long now) {
        generations.expire(now);
        idempotency.expire(now);
    }

    /** Gives the memory back to its budgets. */
    public void close() {
        generations.close();
        idempotency.close();
        if (queue != null) {
            queue.close();
        }
    }

    static void writeAnswers(List<IdempotencyLog.Entry> answers, DataOutput out) throws IOException {
        Records.writeAll(answers, IdempotencyLog.Entry::write, out);
    }

    private void readAnswers(DataInput in, long now) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            idempotency.remember(IdempotencyLog.Entry.read(in), now);
        }
    }
}
