package dev.urlsieve.dedup;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.sample.SampleContents;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a dedup filter knows, the changes to it, and the records that repeat them. Not thread-safe. */
public final class DedupState {
    private static final byte ADD = 1;
    private static final byte REMOVE = 2;
    private static final int RECORD_SLACK_BYTES = 256;

    /** An answer for each key, with the record to store if anything changed. */
    @SuppressWarnings("ArrayRecordComponent") // Changes are never compared.
    record Change(boolean[] answers, byte @Nullable [] record) {}

    final Generations generations;

    private final IdempotencyLog idempotency;

    public DedupState(FilterSettings settings, Resources resources) {
        generations = new Generations(settings, resources.filterMemory());
        idempotency = new IdempotencyLog(resources.idempotencyMemory());
    }

    Change add(HashedBatch batch, IdempotencyLog.@Nullable Request request, long now, TakeBack takeBack) {
        Fingerprints keys = batch.keys;
        IdempotencyLog.Entry first = request == null ? null : idempotency.findOrMakeRoom(request, keys.size(), now);
        if (first != null) {
            return new Change(first.answers(keys.size()), null);
        }
        generations.expire(now);
        Generation open = generations.open(now);
        Selection undecided = Selection.all(keys);
        for (Generation older : generations.live()) {
            if (older != open) {
                older.dropPresent(keys, undecided);
            }
        }
        boolean[] added = new boolean[keys.size()];
        open.add(keys, undecided, added, takeBack);
        SampleContents sampled = open.addToSample(keys, added, batch::sampleText);
        Fingerprints fresh = keys.only(added);
        if (request == null) {
            return new Change(added, fresh.size() == 0 ? null : addRecord(open, fresh, sampled, null));
        }
        IdempotencyLog.Entry answer = IdempotencyLog.Entry.of(request, now, added);
        takeBack.add(() -> idempotency.forget(answer));
        idempotency.remember(answer);
        return new Change(added, addRecord(open, fresh, sampled, answer));
    }

    private static byte[] addRecord(
            Generation generation, Fingerprints keys, SampleContents sampled, IdempotencyLog.@Nullable Entry answer) {
        return Records.encode(keys.size() * (2 * Long.BYTES + 1) + sampled.likelyBytes() + RECORD_SLACK_BYTES, out -> {
            out.writeByte(ADD);
            out.writeLong(generation.start);
            keys.write(out);
            sampled.write(out);
            writeAnswers(answer == null ? List.of() : List.of(answer), out);
        });
    }

    Change remove(Fingerprints keys, long now, TakeBack takeBack) {
        generations.expire(now);
        boolean[] removed = new boolean[keys.size()];
        Set<Fingerprint> answered = new HashSet<>();
        Map<Long, Fingerprints> byGeneration = new LinkedHashMap<>();
        for (Generation generation : generations.live()) {
            Selection absent = Selection.all(keys);
            generation.dropPresent(keys, absent);
            boolean[] present = absent.dropped(keys);
            for (int key = 0; key < present.length; key++) {
                removed[key] |= present[key] && answered.add(keys.get(key));
            }
            if (absent.size() < keys.size()) {
                Fingerprints gone = keys.only(present);
                generation.reserveRemovals(gone.size());
                generation.remove(gone, takeBack);
                byGeneration.put(generation.start, gone);
            }
        }
        return new Change(removed, byGeneration.isEmpty() ? null : removeRecord(byGeneration));
    }

    private static byte[] removeRecord(Map<Long, Fingerprints> byGeneration) {
        return Records.encode(RECORD_SLACK_BYTES, out -> {
            out.writeByte(REMOVE);
            out.writeInt(byGeneration.size());
            for (Map.Entry<Long, Fingerprints> part : byGeneration.entrySet()) {
                out.writeLong(part.getKey());
                part.getValue().write(out);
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
            case REMOVE -> {
                for (int left = in.readInt(); left > 0; left--) {
                    generations.startingAt(in.readLong()).remove(Fingerprints.read(in, count -> {}), new TakeBack());
                }
            }
            default -> throw new StreamCorruptedException("a record is of an unknown type");
        }
    }

    /** The state as it is now, to be written while changes go on. */
    public Records.Content freeze(boolean laterChangesWillBeReplayed) {
        List<Generation.Frozen> frozen =
                generations.live().stream().map(Generation::freeze).toList();
        // A backup becomes another filter, to which no caller has sent a key.
        List<IdempotencyLog.Entry> answers = laterChangesWillBeReplayed ? idempotency.entries() : List.of();
        return out -> {
            out.writeInt(frozen.size());
            for (Generation.Frozen generation : frozen) {
                generation.write(out, laterChangesWillBeReplayed);
            }
            writeAnswers(answers, out);
        };
    }

    /**
     * The snapshot of a new filter, if the budget has room for it. Allocating its bits just for this would leave a
     * hole in the heap beside every filter, and soon no stretch long enough for a large batch.
     */
    public static Records.Content empty(FilterSettings settings, Resources resources) {
        Generations.reserveFirstLayers(Lifetime.of(settings), resources.filterMemory())
                .close();
        return out -> {
            out.writeInt(0);
            writeAnswers(List.of(), out);
        };
    }

    /** Fills a new state from a snapshot or backup. */
    public void read(DataInput in, long now) throws IOException {
        for (int left = Records.readCount(in, generations.most()); left > 0; left--) {
            generations.startingAt(in.readLong()).read(in);
        }
        readAnswers(in, now);
    }

    /** About the size of a snapshot, or more. */
    long storedBytes() {
        return generations.live().stream().mapToLong(Generation::storedBytes).sum() + idempotency.memoryBytes();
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

    private static void writeAnswers(List<IdempotencyLog.Entry> answers, DataOutput out) throws IOException {
        out.writeInt(answers.size());
        for (IdempotencyLog.Entry answer : answers) {
            answer.write(out);
        }
    }

    private void readAnswers(DataInput in, long now) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            IdempotencyLog.Entry answer = IdempotencyLog.Entry.read(in);
            if (answer.expiresAt() > now) {
                idempotency.remember(answer);
            }
        }
    }
}
