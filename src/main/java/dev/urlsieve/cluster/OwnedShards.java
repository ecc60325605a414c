package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.filter.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongPredicate;

/**
 * The shards of one dedup filter that this member owns. Changes take turns under one lock, and whoever gets it makes
 * all that are waiting. Checks take no lock.
 */
final class OwnedShards {
    private static final long SLACK_BYTES = 256 << 10;

    private final Member self;
    private final Logs logs;
    private final CatalogEntry filter;
    private final ShardSpec spec;
    private final Map<Integer, ShardCopy> copies = new ConcurrentHashMap<>();
    private final Queue<ChangeGroup.Turn> waiting = new ConcurrentLinkedQueue<>();
    private boolean closed;

    OwnedShards(Member self, CatalogEntry filter) {
        this.self = self;
        this.logs = self.shardLogs;
        this.filter = filter;
        this.spec = filter.shardSpec();
    }

    /** States that hold every change acknowledged so far: while a claim stands, no one else has written. */
    List<DedupState> current(List<Integer> shards) {
        if (!self.lease.awaitHeld()) {
            throw new RetryableClusterException("an owner is out of touch with the majority");
        }
        Map<Long, Long> claims = new HashMap<>();
        shards.forEach(
                shard -> claims.put(filter.id() + shard, claimed(shard).cursor.claim()));
        for (long log : logs.lostAmong(claims)) {
            giveUp((int) (log - filter.id()), requireNonNull(claims.get(log)));
        }
        return shards.stream().map(shard -> claimed(shard).state()).toList();
    }

    List<ShardCalls.Answered> change(ShardCalls.Change call) {
        self.lease.awaitSettled();
        ChangeGroup.Turn turn = new ChangeGroup.Turn(call);
        waiting.add(turn);
        synchronized (this) {
            while (!turn.isTaken()) {
                makeWaitingChanges();
            }
        }
        List<ShardCalls.Answered> answers = turn.outcome();
        self.lease.awaitSettled();
        return answers;
    }

    List<ShardCalls.Summary> summarize(List<Integer> shards, boolean withSample) {
        List<DedupState> states = current(shards);
        synchronized (this) {
            return Streams.zip(shards.stream(), states.stream(), (shard, state) -> {
                        state.expire(self.resources.clock().millis());
                        return new ShardCalls.Summary(
                                shard,
                                state.stats(),
                                withSample ? state.sample().contents() : null);
                    })
                    .toList();
        }
    }

    /** Lets go of the shards that have moved away, and loads those that have come. */
    void followOwnership() {
        LongPredicate isOurs = logs.ownedHere();
        List<Integer> owned = filter.logs().stream()
                .filter(isOurs::test)
                .map(log -> (int) (log - filter.id()))
                .toList();
        List.copyOf(Sets.difference(copies.keySet(), Set.copyOf(owned))).forEach(this::drop);
        owned.stream().filter(shard -> !isClaimed(shard)).forEach(this::claimOrRefuse);
    }

    void compactIfDue() {
        copies.values().forEach(this::compactIfDue);
    }

    synchronized void close() {
        closed = true;
        copies.keySet().forEach(this::drop);
    }

    private void makeWaitingChanges() {
        ChangeGroup group = new ChangeGroup(this::claimed, self.resources.clock());
        try {
            for (ChangeGroup.Turn turn; !group.isFull() && (turn = waiting.poll()) != null; ) {
                group.make(turn);
                turn.call.finished().forEach(this::forget);
            }
            group.store(logs);
        } finally {
            group.takeBackUnlessStored();
        }
    }

    private void forget(Fingerprint requestKey) {
        copies.values().forEach(copy -> copy.forget(requestKey));
    }

    private void compactIfDue(ShardCopy copy) {
        LogCursor cursor = copy.cursor;
        LogCursor.Compaction compaction;
        Records.Content frozen;
        long takeBacks;
        synchronized (this) {
            if (!copy.isClaimed()) {
                return;
            }
            DedupState state = copy.state();
            state.expire(self.resources.clock().millis());
            if (!DedupState.needsSnapshot(
                    state.storedBytes(), cursor.snapshotBytes() + cursor.journalBytes(), SLACK_BYTES)) {
                return;
            }
            compaction = cursor.beginSnapshot();
            frozen = state.freeze(true);
            takeBacks = copy.takeBacks;
        }
        cursor.tidy(compaction.oldHead());
        int chunks = Chunks.cutAll(frozen, (chunk, index) -> {
            synchronized (this) {
                cursor.writeChunk(compaction, index, chunk);
            }
        });
        LogHead head;
        synchronized (this) {
            if (copy.takeBacks != takeBacks) {
                return;
            }
            head = cursor.finishSnapshot(compaction, chunks);
        }
        cursor.tidy(head);
    }

    private boolean isClaimed(int shard) {
        ShardCopy copy = copies.get(shard);
        return copy != null && copy.isClaimed();
    }

    private ShardCopy claimed(int shard) {
        ShardCopy copy = copies.get(shard);
        if (copy != null && copy.isClaimed()) {
            return copy;
        }
        try {
            return claimOrRefuse(shard);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.NO_SPACE) {
                throw refusal;
            }
            throw Refusal.unavailable(
                    "The member at " + self.settings.address() + " can't load its shards. " + refusal.detail());
        }
    }

    private synchronized ShardCopy claimOrRefuse(int shard) {
        long log = filter.id() + shard;
        if (closed || !logs.ownedHere().test(log)) {
            throw new RetryableClusterException("a shard has moved");
        }
        ShardCopy copy =
                copies.computeIfAbsent(shard, absent -> new ShardCopy(new LogCursor(logs, log), spec, self.resources));
        if (!copy.isClaimed()) {
            copy.cursor.takeOver(copy::catchUp);
        }
        return copy;
    }

    private synchronized void giveUp(int shard, long lostClaim) {
        ShardCopy copy = copies.get(shard);
        if (copy != null && copy.cursor.claim() == lostClaim) {
            copy.cursor.giveUpClaim();
        }
    }

    private synchronized void drop(int shard) {
        ShardCopy copy = copies.remove(shard);
        if (copy != null) {
            copy.close();
        }
    }
}
