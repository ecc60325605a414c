package dev.urlsieve.cluster;

import com.google.common.collect.Maps;
import com.google.common.primitives.Booleans;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.UndoLog;
import dev.urlsieve.filter.Refusal;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The changes that were waiting for a filter's shards at one moment. They are made in memory, then stored together. */
final class ChangeGroup {
    /** A call, and what came of it. Guarded by the lock of its {@link OwnedShards}. */
    static final class Turn {
        final ShardCalls.Change call;
        private @Nullable List<ShardCalls.Answered> answers;
        private RuntimeException failure = new RetryableClusterException("a change was not stored");
        private boolean isTaken;

        Turn(ShardCalls.Change call) {
            this.call = call;
        }

        boolean isTaken() {
            return isTaken;
        }

        List<ShardCalls.Answered> outcome() {
            if (answers == null) {
                throw failure;
            }
            return answers;
        }
    }

    /** With one more call's records, it stays well under a segment of Ignite's WAL. */
    private static final int FULL_BYTES = 4 << 20;

    private final IntFunction<ShardCopy> claimedCopy;
    private final InstantSource clock;
    private final Map<Turn, List<ShardCalls.Answered>> made = new HashMap<>();
    private final Map<ShardCopy, List<byte[]>> changes = new HashMap<>();
    private final Deque<UndoLog> newestFirst = new ArrayDeque<>();
    private long bytes;

    ChangeGroup(IntFunction<ShardCopy> claimedCopy, InstantSource clock) {
        this.claimedCopy = claimedCopy;
        this.clock = clock;
    }

    boolean isFull() {
        return bytes >= FULL_BYTES;
    }

    void make(Turn turn) {
        turn.isTaken = true;
        UndoLog takeBack = new UndoLog();
        newestFirst.push(takeBack);
        List<ShardCopy> copies = List.of();
        List<DedupState.Change> done = new ArrayList<>();
        try {
            copies = turn.call.parts().stream()
                    .map(part -> claimedCopy.apply(part.shard()))
                    .toList();
            for (ShardCopy copy : copies) {
                done.add(make(turn.call, turn.call.parts().get(done.size()), copy.state(), takeBack));
            }
            made.put(turn, collect(turn.call, copies, done));
        } catch (RuntimeException | OutOfMemoryError e) {
            takeBack.run();
            copies.stream().limit(done.size() + 1L).forEach(copy -> copy.takeBacks++);
            turn.failure = e instanceof RuntimeException failure
                    ? failure
                    : Refusal.unavailable("An owner is short of memory.");
        }
    }

    void store(Logs logs) {
        Map<LogCursor, byte[]> records = new HashMap<>();
        Maps.filterValues(changes, list -> !list.isEmpty())
                .forEach((copy, list) -> records.put(copy.cursor, copy.record(list)));
        try {
            LogCursor.append(
                    logs, changes.keySet().stream().map(copy -> copy.cursor).toList(), records);
            newestFirst.clear();
            made.forEach((turn, answers) -> turn.answers = answers);
        } catch (RuntimeException e) {
            made.keySet().forEach(turn -> turn.failure = e);
        }
    }

    void takeBackUnlessStored() {
        if (!newestFirst.isEmpty()) {
            newestFirst.forEach(UndoLog::run);
            changes.keySet().forEach(copy -> copy.takeBacks++);
        }
    }

    private DedupState.Change make(ShardCalls.Change call, ShardCalls.Keys part, DedupState state, UndoLog takeBack) {
        DedupState.Change change = call.isAdd()
                ? state.add(part.keys(), key -> sampleText(part, key), call.request(), clock.millis(), takeBack)
                : state.remove(part.keys(), call.request(), clock.millis(), takeBack);
        if (!call.request().isBrief() || Booleans.contains(change.answers(), true)) {
            return change;
        }
        state.forget(call.request().key());
        return new DedupState.Change(change.answers(), null);
    }

    private List<ShardCalls.Answered> collect(
            ShardCalls.Change call, List<ShardCopy> copies, List<DedupState.Change> done) {
        List<ShardCalls.Answered> answers = new ArrayList<>();
        for (int i = 0; i < copies.size(); i++) {
            ShardCopy copy = copies.get(i);
            List<byte[]> ofShard = changes.computeIfAbsent(copy, absent -> new ArrayList<>());
            byte[] record = done.get(i).record();
            if (record != null) {
                ofShard.add(record);
                bytes += record.length;
            }
            answers.add(new ShardCalls.Answered(
                    call.parts().get(i).shard(),
                    done.get(i).answers(),
                    copy.state().sampleThreshold()));
        }
        return answers;
    }

    private static String sampleText(ShardCalls.Keys part, int key) {
        String text = part.sampleTexts() == null ? null : part.sampleTexts().get(key);
        if (text == null) {
            throw new RetryableClusterException("a new generation's sample wants more of the URLs");
        }
        return text;
    }
}
