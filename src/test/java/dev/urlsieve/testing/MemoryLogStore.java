package dev.urlsieve.testing;

import com.google.common.collect.Maps;
import dev.urlsieve.cluster.log.LogStore;
import dev.urlsieve.cluster.rpc.Node;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** A store for one thread, whose owners and failures a test chooses. */
public final class MemoryLogStore implements LogStore {

    public final Map<UUID, byte[]> entries = new HashMap<>();
    public LongFunction<Node> ownerOf = log -> Nodes.named("a");

    /** Runs after each write has been stored, and may fail it all the same. */
    public Runnable afterWrite = () -> {};

    @Override
    public byte[] get(UUID key) {
        return entries.get(key);
    }

    @Override
    public Map<UUID, byte[]> getAll(Set<UUID> keys) {
        return Map.copyOf(Maps.filterKeys(entries, keys::contains));
    }

    @Override
    public boolean contains(UUID key) {
        return entries.containsKey(key);
    }

    @Override
    public void putAll(Map<UUID, byte[]> more) {
        entries.putAll(more);
        afterWrite.run();
    }

    @Override
    public boolean compareAndSet(UUID key, byte[] expected, byte[] value) {
        boolean isExpected = Arrays.equals(entries.get(key), expected);
        if (isExpected) {
            putAll(Map.of(key, value));
        }
        return isExpected;
    }

    @Override
    public void removeAll(Collection<UUID> keys) {
        keys.forEach(entries::remove);
        afterWrite.run();
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        return work.get();
    }

    @Override
    public Map<Long, Node> owners(Collection<Long> logs) {
        Map<Long, Node> owners = new HashMap<>();
        logs.forEach(log -> owners.computeIfAbsent(log, ownerOf::apply));
        return owners;
    }
}
