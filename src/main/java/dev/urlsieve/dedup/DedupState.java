package dev.urlsieve.dedup;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.GroupCommit.Change;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.sample.SampleContents;
import dev.urlsieve.sample.UrlSample;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** All that a dedup filter knows, the changes to it, and the records that repeat them. Only {@link #check} is thread-safe. */
public final class DedupState {
    private static final byte ADD = 1;
    private static final byte REMOVE = 2;
    private static final byte REMOVE_WITH_ANSWER = 3;
    private static final int RECORD_SLACK_BYTES = 256;
    private static final long EMPTY_BYTES = 512;

    /** Removals that are replayed may take this many times the budget for a while, as later records often revive them. */
    private static final double REPLAY_OVERDRAFT = 1.4;

    final Generations generations;

    /** Each may have left bits in a snapshot that was being written. */
    long undoneAdds;

    private final MemoryBudget filterMemory;
    private final IdempotencyLog idempotency;

    /** These go into the next record that has answers, or a restart would have to find room for them again. */
    private final List<IdempotencyLog.Entry> releases = new ArrayList<>();

    public DedupState(ShardSpec spec, Resources resources) {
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
        if (request == null) {
            return new Change<>(added, fresh.size() == 0 ? null : addRecord(open, fresh, sampled, List.of()));
        }
        return new Change<>(added, addRecord(open, fresh, sampled, remember(request, now, added, undo)));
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
            Generation generation, Fingerprints keys, SampleContents sampled, List<IdempotencyLog.Entry> answers) {
        return Records.encode(keys.size() * (2 * Long.BYTES + 1) + sampled.likelyBytes() + RECORD_SLACK_BYTES, out -> {
            out.writeByte(ADD);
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
            case ADD -> {
                generations.startingAt(in.readLong()).replayAdd(Fingerprints.read(in, count -> {}), in);
                readAnswers(in, now);
            }
            case REMOVE -> replayRemove(in);
            case REMOVE_WITH_ANSWER -> {
                replayRemove(in);
                readAnswers(in, now);
            }
            default -> throw new StreamCorruptedException("a record is of an unknown type");
        }
    }

    private void replayRemove(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            generations.startingAt(in.readLong()).remove(Fingerprints.read(in, count -> {}), new UndoLog());
        }
        filterMemory.checkWithin(REPLAY_OVERDRAFT, "This filter");
    }

    /** After the last record: refuses if the removals that are left don't fit the budget. */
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
        return out -> {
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
        for (int left = Records.readCount(in, generations.most()); left > 0; left--) {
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
        return generations.live().stream().mapToLong(Generation::storedBytes).sum() + idempotency.storedBytes();
    }

    public void expire(long now) {
        generations.expire(now);
        idempotency.expire(now);
    }

    /** Gives the memory back to its budgets. */
    public void close() {
        generations.close();
        idempotency.close();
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
