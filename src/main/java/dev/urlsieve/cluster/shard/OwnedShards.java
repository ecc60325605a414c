package dev.urlsieve.cluster.shard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.catalog.FilterPart;
import dev.urlsieve.cluster.log.LogCursor;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.Membership;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.GroupCommit;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UndoLog;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shards of one seen-set that this member owns. A claim changes only while no change is unstored. */
final class OwnedShards implements FilterPart {
    private static final long SLACK_BYTES = 256 << 10;

    /** With no record, the shard's claim is still checked, since an answer rests on it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record ShardChange(ShardCopy copy, byte @Nullable [] record) {}

    private final CatalogEntry filter;
    private final Logs logs;
    private final Membership membership;
    private final Resources resources;
    private final ShardedFilter served;
    private final Records.Content backup;
    private final Map<Long, ShardCopy> copies = new ConcurrentHashMap<>();
    private final GroupCommit<List<ShardChange>> commits = new GroupCommit<>(
            this::store,
            changes -> changes.stream()
                    .mapToInt(it -> it.record == null ? 0 : it.record.length)
                    .sum());
    private boolean closed;

    OwnedShards(
            CatalogEntry filter,
            Logs logs,
            Membership membership,
            Resources resources,
            ShardedFilter served,
            Records.Content backup) {
        this.filter = filter;
        this.logs = logs;
        this.membership = membership;
        this.resources = resources;
        this.served = served;
        this.backup = backup;
    }

    List<ShardCalls.Answered> check(List<ShardCalls.Keys> parts) {
        List<DedupState> states = current(Lists.transform(parts, ShardCalls.Keys::shard));
        long now = resources.clock().millis();
        return Streams.zip(
                        parts.stream(),
                        states.stream(),
                        (part, state) -> new ShardCalls.Answered(part.shard(), state.check(part.keys(), now), 0))
                .toList();
    }

    Supplier<List<ShardCalls.Answered>> change(ShardCalls.Change call) {
        return commit(
                Lists.transform(call.parts(), ShardCalls.Keys::shard), (claimed, undo) -> make(call, claimed, undo));
    }

    /** From the shards with the highest priority first, and otherwise from any. */
    List<Item> take(List<Integer> shards, QueueChange.Take take) {
        return commit(shards, (claimed, undo) -> {
                    List<ShardCopy> inTurn = new ArrayList<>(
                            Collections2.filter(claimed, copy -> copy.state().hasUnfinished()));
                    Collections.shuffle(inTurn);
                    inTurn.sort(Comparator.comparingLong(
                                    (ShardCopy copy) -> copy.state().topPriority())
                            .reversed());
                    List<Item> items = new ArrayList<>();
                    List<ShardChange> changes = new ArrayList<>();
                    for (ShardCopy copy : inTurn) {
                        QueueChange.Take rest = take.after(items);
                        if (rest != null) {
                            var change = copy.change(rest, undo);
                            items.addAll(change.result().items());
                            Optional.ofNullable(change.record())
                                    .ifPresent(record -> changes.add(new ShardChange(copy, record)));
                        }
                    }
                    return new GroupCommit.Change<>(items, changes.isEmpty() ? null : changes);
                })
                .get();
    }

    List<ShardCalls.QueueChanged> changeQueue(Map<Integer, QueueChange> byShard) {
        List<Integer> shards = List.copyOf(byShard.keySet());
        return commit(shards, (claimed, undo) -> {
                    List<ShardCalls.QueueChanged> results = new ArrayList<>();
                    List<ShardChange> changes = new ArrayList<>();
                    Streams.forEachPair(shards.stream(), claimed.stream(), (shard, copy) -> {
                        var change = copy.change(requireNonNull(byShard.get(shard)), undo);
                        results.add(new ShardCalls.QueueChanged(shard, change.result()));
                        changes.add(new ShardChange(copy, change.record()));
                    });
                    return new GroupCommit.Change<>(results, changes);
                })
                .get();
    }

    List<Item> failed(List<Integer> shards, long from, int most) {
        List<DedupState> states = current(shards);
        return commits.betweenChanges(() -> Item.page(
                states.stream()
                        .flatMap(state ->
                                state.failed(from, most, resources.clock().millis()).stream()),
                most));
    }

    /** Makes a change to those shards whole or not at all. The result waits until it may be acknowledged. */
    private <T> Supplier<T> commit(
            List<Integer> shards, BiFunction<List<ShardCopy>, UndoLog, GroupCommit.Change<T, List<ShardChange>>> make) {
        membership.awaitSettled();
        List<ShardCopy> claimed =
                shards.stream().map(shard -> claimed(filter.id() + shard)).toList();
        var stored = unlessShortOfMemory(() -> commits.change(undo -> make.apply(claimed, undo)));
        return () -> {
            T result = unlessShortOfMemory(() -> Completions.await(stored));
            membership.awaitSettled();
            return result;
        };
    }

    private static <T> T unlessShortOfMemory(Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            throw Refusal.unavailable("An owner is short of memory.");
        }
    }

    List<ShardCalls.Summary> summarize(List<Integer> shards, boolean withSample) {
        List<DedupState> states = current(shards);
        return commits.betweenChanges(() -> Streams.zip(shards.stream(), states.stream(), (shard, state) -> {
                    state.expire(resources.clock().millis());
                    return new ShardCalls.Summary(
                            shard,
                            state.stats(),
                            state.queueCounts(resources.clock().millis()),
                            withSample ? state.sample().contents() : null);
                })
                .toList());
    }

    @Override
    public UrlFilter served() {
        return served;
    }

    @Override
    public Records.Content backup() {
        return backup;
    }

    @Override
    public void load() {
        follow();
    }

    @Override
    public void follow() {
        Set<Long> owned = Set.copyOf(logs.ownedHere(filter.logs()));
        List.copyOf(Sets.difference(copies.keySet(), owned)).forEach(this::drop);
        owned.forEach(this::claimOrRefuse);
    }

    @Override
    public void redefine(FilterDefinition definition) {
        served.redefine(definition);
    }

    @Override
    public void measure() {
        served.measure();
    }

    @Override
    public void compactIfDue() {
        copies.values().stream().filter(this::needsSnapshot).forEach(this::takeSnapshot);
    }

    @Override
    public void close() {
        commits.runWhenStored(() -> {
            closed = true;
            copies.keySet().forEach(this::drop);
        });
    }

    /** States that hold every change acknowledged so far: while a claim stands, no one else has written. */
    private List<DedupState> current(List<Integer> shards) {
        if (!membership.awaitLease()) {
            throw new RetryableClusterException("an owner is out of touch with the majority");
        }
        Map<Long, Long> claims = new HashMap<>();
        shards.forEach(shard -> claims.put(
                filter.id() + shard, claimed(filter.id() + shard).cursor.claim()));
        logs.lostAmong(claims).forEach(log -> giveUp(log, requireNonNull(claims.get(log))));
        return shards.stream()
                .map(shard -> claimed(filter.id() + shard).state())
                .toList();
    }

    private GroupCommit.Change<List<ShardCalls.Answered>, List<ShardChange>> make(
            ShardCalls.Change call, List<ShardCopy> claimed, UndoLog undo) {
        call.finished().forEach(key -> copies.values().forEach(copy -> copy.forget(key)));
        List<ShardCalls.Answered> answers = new ArrayList<>();
        List<ShardChange> changes = new ArrayList<>();
        Streams.forEachPair(call.parts().stream(), claimed.stream(), (part, copy) -> {
            var change = copy.change(call, part, undo);
            answers.add(new ShardCalls.Answered(
                    part.shard(), change.result(), copy.state().sampleThreshold()));
            changes.add(new ShardChange(copy, change.record()));
        });
        return new GroupCommit.Change<>(answers, changes);
    }

    /** One record for each shard, and all of them in one transaction. */
    private void store(List<List<ShardChange>> calls) {
        Map<ShardCopy, List<byte[]>> byShard = new HashMap<>();
        for (ShardChange change : Iterables.concat(calls)) {
            List<byte[]> ofShard = byShard.computeIfAbsent(change.copy, absent -> new ArrayList<>());
            Optional.ofNullable(change.record).ifPresent(ofShard::add);
        }
        Map<LogCursor, byte[]> records = new HashMap<>();
        Maps.filterValues(byShard, list -> !list.isEmpty())
                .forEach((copy, list) -> records.put(copy.cursor, copy.record(list)));
        LogCursor.append(logs, Collections2.transform(byShard.keySet(), copy -> copy.cursor), records);
    }

    private boolean needsSnapshot(ShardCopy copy) {
        return commits.betweenChanges(() -> {
            if (!copy.isClaimed()) {
                return false;
            }
            copy.state().expire(resources.clock().millis());
            long logBytes = copy.cursor.snapshotBytes() + copy.cursor.journalBytes();
            return DedupState.needsSnapshot(copy.state().storedBytes(), logBytes, SLACK_BYTES);
        });
    }

    private void takeSnapshot(ShardCopy copy) {
        LogCursor cursor = copy.cursor;
        var snapshot = commits.whenStored(() -> commits.snapshot(copy.state(), true, cursor::beginSnapshot));
        LogCursor.Compaction compaction = snapshot.position();
        cursor.tidy(compaction.oldHead());
        int chunks = Chunks.cutAll(
                snapshot.content(),
                (chunk, index) -> commits.runWhenStored(() -> cursor.writeChunk(compaction, index, chunk)));
        cursor.tidy(commits.whenStored(() -> cursor.finishSnapshot(compaction, chunks)));
    }

    private ShardCopy claimed(long log) {
        try {
            return claimOrRefuse(log);
        } catch (Refusal refusal) {
            throw refusal.kind() == Refusal.Kind.NO_SPACE
                    ? Refusal.unavailable(
                            "The member at " + membership.address() + " can't load its shards. " + refusal.detail())
                    : refusal;
        }
    }

    private ShardCopy claimOrRefuse(long log) {
        ShardCopy known = copies.get(log);
        return known != null && known.isClaimed()
                ? known
                : commits.whenStored(() -> {
                    if (closed || logs.ownedHere(List.of(log)).isEmpty()) {
                        throw new RetryableClusterException("a shard has moved");
                    }
                    ShardCopy copy = copies.computeIfAbsent(
                            log, absent -> new ShardCopy(new LogCursor(logs, log), filter.shardSpec(), resources));
                    if (!copy.isClaimed()) {
                        copy.cursor.takeOver(copy::catchUp);
                    }
                    return copy;
                });
    }

    private void giveUp(long log, long lostClaim) {
        commits.runWhenStored(() -> {
            ShardCopy copy = copies.get(log);
            if (copy != null && copy.cursor.claim() == lostClaim) {
                copy.cursor.giveUpClaim();
            }
        });
    }

    private void drop(long log) {
        commits.runWhenStored(() -> Optional.ofNullable(copies.remove(log)).ifPresent(ShardCopy::close));
    }
}
