package dev.urlsieve.cluster.log;

import dev.urlsieve.cluster.rpc.Node;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A replicated map, in which all keys of a log lie together. Its failures are retryable. */
public interface LogStore {
    byte @Nullable [] get(UUID key);

    Map<UUID, byte[]> getAll(Set<UUID> keys);

    boolean contains(UUID key);

    void putAll(Map<UUID, byte[]> entries);

    /** False unless the key had the expected value. */
    boolean compareAndSet(UUID key, byte @Nullable [] expected, byte[] value);

    void removeAll(Collection<UUID> keys);

    /** It fails if anything that the work read has changed by its end. */
    <T> T inTransaction(Supplier<T> work);

    /** Leaves out the logs that have none. */
    Map<Long, Node> owners(Collection<Long> logs);
}
