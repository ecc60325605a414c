package dev.urlsieve.cluster.log;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Refusal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The logs in one store. A crash of all members can keep part of a transaction, so no step of a log needs more than one
 * of its entries to be written.
 */
public record Logs(LogStore store, Consumer<Collection<Long>> beforeWriting) {
    static final int REMOVALS_AT_ONCE = 64;
    private static final int KEYS_AT_ONCE = 256;

    public byte @Nullable [] get(UUID key) {
        return store.get(key);
    }

    public LogStore forWriting(long log) {
        return forWriting(List.of(log));
    }

    private LogStore forWriting(Collection<Long> logs) {
        beforeWriting.accept(logs);
        return store;
    }

    /** It is cheaper to ask about many logs at once. */
    public Map<Long, Node> owners(Collection<Long> logs) {
        Map<Long, Node> owners = store.owners(logs);
        if (owners.size() < logs.size()) {
            throw new RetryableClusterException("a shard has no owner");
        }
        return owners;
    }

    public Set<Long> ownedHere(Collection<Long> logs) {
        return Maps.filterValues(store.owners(logs), Node::isLocal).keySet();
    }

    public void create(List<Long> logs, LogHead head) {
        for (List<Long> some : Lists.partition(logs, KEYS_AT_ONCE)) {
            forWriting(some).putAll(Maps.toMap(Lists.transform(some, LogKeys::head), key -> head.encode()));
        }
    }

    public void createUnlessThere(long log) {
        if (!store.contains(LogKeys.head(log))) {
            forWriting(log)
                    .compareAndSet(LogKeys.head(log), null, LogHead.first(0).encode());
        }
    }

    public LogHead head(long log) {
        return decodeHead(store.get(LogKeys.head(log)));
    }

    /** Those of the claims, by log, that another member has replaced. */
    public Set<Long> lostAmong(Map<Long, Long> claims) {
        Map<UUID, byte[]> heads =
                store.getAll(claims.keySet().stream().map(LogKeys::head).collect(Collectors.toSet()));
        return claims.keySet().stream()
                .filter(log -> !Objects.equals(
                        claims.get(log),
                        decodeHead(heads.get(LogKeys.head(log))).claim()))
                .collect(Collectors.toSet());
    }

    /** Once it returns, nothing that an earlier claimant had under way can still be stored. */
    public LogHead claim(long log) {
        return forWriting(log).inTransaction(() -> {
            LogHead claimed = head(log).claimedAnew();
            store.putAll(Map.of(LogKeys.head(log), claimed.encode()));
            return claimed;
        });
    }

    /** Stores the entries on all their members if the claims still hold. A failure leaves it unknown whether it did. */
    public void write(Map<Long, Long> claims, Map<UUID, byte[]> entries) {
        forWriting(claims.keySet()).inTransaction(() -> {
            if (!lostAmong(claims).isEmpty()) {
                throw new RetryableClusterException("another member has taken a log over");
            }
            store.putAll(entries);
            return true;
        });
    }

    /** Up to the first that is missing. */
    List<byte[]> records(long log, long from, int most) {
        List<UUID> keys = LongStream.range(from, from + most)
                .mapToObj(position -> LogKeys.record(log, position))
                .toList();
        Map<UUID, byte[]> found = store.getAll(Set.copyOf(keys));
        return keys.stream()
                .takeWhile(found::containsKey)
                .map(key -> requireNonNull(found.get(key)))
                .toList();
    }

    /** Deletes what the head's snapshot has replaced. */
    public void tidy(long log, LogHead head) {
        removeRun(position -> LogKeys.record(log, position), head.oldFloor(), head.floor());
        if (head.snapshot() > 0) {
            removeSnapshot(log, head.snapshot() - 1);
        }
    }

    /** It also finishes what an earlier call left. */
    public void erase(long log) {
        LogHead head = store.contains(LogKeys.head(log)) ? claim(log) : LogHead.first(0);
        tidy(log, head);
        removeUpToFirstMissing(position -> LogKeys.record(log, position), head.floor());
        removeSnapshot(log, head.snapshot() + 1);
        removeSnapshot(log, head.snapshot());
        forWriting(log).removeAll(List.of(LogKeys.head(log)));
    }

    private void removeSnapshot(long log, int snapshot) {
        removeUpToFirstMissing(index -> LogKeys.chunk(log, snapshot, index), 0);
    }

    private void removeUpToFirstMissing(LongFunction<UUID> key, long from) {
        long to = from;
        while (store.contains(key.apply(to))) {
            to++;
        }
        removeRun(key, from, to);
    }

    /** From the top, so that what a failure leaves is still a run. */
    private void removeRun(LongFunction<UUID> key, long from, long to) {
        for (long end = to; end > from; end -= REMOVALS_AT_ONCE) {
            List<UUID> keys = LongStream.range(Math.max(from, end - REMOVALS_AT_ONCE), end)
                    .mapToObj(key)
                    .toList();
            forWriting(keys.get(0).getMostSignificantBits()).removeAll(keys);
        }
    }

    private static LogHead decodeHead(byte @Nullable [] value) {
        if (value == null) {
            throw Refusal.unavailable(
                    "Part of this filter is missing from the cluster. Unless it was just deleted, delete it and restore a backup.");
        }
        return LogHead.decode(value);
    }
}
