package dev.urlsieve.cluster.ignite;

import dev.urlsieve.cluster.log.LogStore;
import dev.urlsieve.cluster.rpc.Node;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.affinity.Affinity;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.transactions.Transaction;
import org.apache.ignite.transactions.TransactionConcurrency;
import org.apache.ignite.transactions.TransactionIsolation;
import org.jspecify.annotations.Nullable;

/** One of Ignite's caches. Keys go to it in order, so that two writers can't lock each other out. */
record IgniteLogStore(Ignite ignite, String cacheName, Function<ClusterNode, Node> nodes) implements LogStore {
    @Override
    public byte @Nullable [] get(UUID key) {
        return cache().get(key);
    }

    @Override
    public Map<UUID, byte[]> getAll(Set<UUID> keys) {
        return cache().getAll(keys);
    }

    @Override
    public boolean contains(UUID key) {
        return cache().containsKey(key);
    }

    @Override
    public void putAll(Map<UUID, byte[]> entries) {
        cache().putAll(new TreeMap<>(entries));
    }

    @Override
    public boolean compareAndSet(UUID key, byte @Nullable [] expected, byte[] value) {
        return expected == null ? cache().putIfAbsent(key, value) : cache().replace(key, expected, value);
    }

    @Override
    public void removeAll(Collection<UUID> keys) {
        cache().removeAll(new TreeSet<>(keys));
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        try (Transaction transaction =
                ignite.transactions().txStart(TransactionConcurrency.OPTIMISTIC, TransactionIsolation.SERIALIZABLE)) {
            T result = work.get();
            transaction.commit();
            return result;
        }
    }

    @Override
    public Map<Long, Node> owners(Collection<Long> logs) {
        Affinity<UUID> placement = ignite.affinity(cacheName);
        Map<Long, Node> owners = new HashMap<>();
        for (long log : logs) {
            ClusterNode owner = placement.mapPartitionToNode(RingPlacement.partitionOf(log));
            if (owner != null) {
                owners.put(log, nodes.apply(owner));
            }
        }
        return owners;
    }

    /** There is none while the cluster waits for members, and a new one each time that it starts. */
    private IgniteCache<UUID, byte[]> cache() {
        return ignite.cache(cacheName);
    }
}
