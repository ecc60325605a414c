package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.IgniteException;
import org.apache.ignite.cache.affinity.Affinity;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.transactions.Transaction;
import org.apache.ignite.transactions.TransactionConcurrency;
import org.apache.ignite.transactions.TransactionIsolation;
import org.jspecify.annotations.Nullable;

/**
 * The logs in one of Ignite's caches. A crash of all members can keep part of a transaction, so no step of a log needs
 * more than one of its entries to be written.
 */
final class Logs {
    private static final int KEYS_AT_ONCE = 256;

    private final Ignite ignite;
    private final String cacheName;
    private final Lease lease;

    /** There is none while the cluster waits for members, and a new one each time that it starts. */
    private volatile @Nullable IgniteCache<UUID, byte[]> cache;

    Logs(Ignite ignite, String cacheName, Lease lease) {
        this.lease = lease;
        this.ignite = ignite;
        this.cacheName = cacheName;
    }

    IgniteCache<UUID, byte[]> cache() {
        IgniteCache<UUID, byte[]> known = cache;
        if (known == null) {
            known = ignite.cache(cacheName);
            cache = known;
        }
        return known;
    }

    IgniteCache<UUID, byte[]> forWriting() {
        lease.awaitSettled();
        return cache();
    }

    void forgetCache() {
        cache = null;
    }

    /** It is cheaper to ask this about many logs than to get it for each. */
    LongFunction<ClusterNode> owners() {
        Affinity<UUID> placement = ignite.affinity(cacheName);
        return log -> {
            ClusterNode owner = placement.mapPartitionToNode(RingAffinity.partitionOf(log));
            if (owner == null) {
                throw new RetryableClusterException("a shard has no owner");
            }
            return owner;
        };
    }

    LongPredicate ownedHere() {
        Affinity<UUID> placement = ignite.affinity(cacheName);
        ClusterNode self = ignite.cluster().localNode();
        return log -> self.equals(placement.mapPartitionToNode(RingAffinity.partitionOf(log)));
    }

    boolean hasLostPartitions() {
        try {
            return !cache().lostPartitions().isEmpty();
        } catch (IgniteException | IllegalStateException stoppedOrWaiting) {
            return false;
        }
    }

    void create(List<Long> logs, LogHead head) {
        for (List<Long> some : Lists.partition(logs, KEYS_AT_ONCE)) {
            forWriting().putAll(new TreeMap<>(Maps.toMap(Lists.transform(some, LogKeys::head), key -> head.encode())));
        }
    }

    void createUnlessThere(long log) {
        forWriting().putIfAbsent(LogKeys.head(log), LogHead.first(0).encode());
    }

    LogHead head(long log) {
        return decodeHead(cache().get(LogKeys.head(log)));
    }

    /** Those of the claims, by log, that another member has replaced. */
    Set<Long> lostAmong(Map<Long, Long> claims) {
        Map<UUID, byte[]> heads =
                cache().getAll(claims.keySet().stream().map(LogKeys::head).collect(Collectors.toSet()));
        return Set.copyOf(Maps.filterEntries(
                        claims,
                        claim -> decodeHead(heads.get(LogKeys.head(claim.getKey())))
                                        .claim()
                                != claim.getValue())
                .keySet());
    }

    /** Once it returns, nothing that an earlier claimant had under way can still be stored. */
    LogHead claim(long log) {
        try (Transaction transaction = begin()) {
            LogHead claimed = head(log).claimedAnew();
            cache().put(LogKeys.head(log), claimed.encode());
            transaction.commit();
            return claimed;
        }
    }

    /** Stores the entries on all their members if the claims still hold. A failure leaves it unknown whether it did. */
    void write(Map<Long, Long> claims, Map<UUID, byte[]> entries) {
        try (Transaction transaction = begin()) {
            if (!lostAmong(claims).isEmpty()) {
                throw new RetryableClusterException("another member has taken a log over");
            }
            cache().putAll(entries);
            transaction.commit();
        }
    }

    /** Up to the first that is missing. */
    List<byte[]> records(long log, long from, int most) {
        List<UUID> keys = LongStream.range(from, from + most)
                .mapToObj(position -> LogKeys.record(log, position))
                .toList();
        Map<UUID, byte[]> found = cache().getAll(Set.copyOf(keys));
        return keys.stream()
                .takeWhile(found::containsKey)
                .map(key -> requireNonNull(found.get(key)))
                .toList();
    }

    /** Deletes what the head's snapshot has replaced. */
    void tidy(long log, LogHead head) {
        removeRun(position -> LogKeys.record(log, position), head.oldFloor(), head.floor());
        if (head.snapshot() > 0) {
            removeSnapshot(log, head.snapshot() - 1);
        }
    }

    /** It also finishes what an earlier call left. */
    void erase(long log) {
        LogHead head = cache().containsKey(LogKeys.head(log)) ? claim(log) : LogHead.first(0);
        tidy(log, head);
        removeUpToFirstMissing(position -> LogKeys.record(log, position), head.floor());
        removeSnapshot(log, head.snapshot() + 1);
        removeSnapshot(log, head.snapshot());
        forWriting().remove(LogKeys.head(log));
    }

    private void removeSnapshot(long log, int snapshot) {
        removeUpToFirstMissing(index -> LogKeys.chunk(log, snapshot, index), 0);
    }

    private void removeUpToFirstMissing(LongFunction<UUID> key, long from) {
        long to = from;
        while (cache().containsKey(key.apply(to))) {
            to++;
        }
        removeRun(key, from, to);
    }

    /** From the top, so that what a failure leaves is still a run. */
    private void removeRun(LongFunction<UUID> key, long from, long to) {
        for (long end = to; end > from; end -= KEYS_AT_ONCE) {
            LongStream numbers = LongStream.range(Math.max(from, end - KEYS_AT_ONCE), end);
            forWriting().removeAll(new TreeSet<>(numbers.mapToObj(key).toList()));
        }
    }

    private Transaction begin() {
        lease.awaitSettled();
        return ignite.transactions().txStart(TransactionConcurrency.OPTIMISTIC, TransactionIsolation.SERIALIZABLE);
    }

    private static LogHead decodeHead(byte @Nullable [] value) {
        if (value == null) {
            throw Refusal.unavailable(
                    "Part of this filter is missing from the cluster. Unless it was just deleted, delete it and restore a backup.");
        }
        return LogHead.decode(value);
    }
}
