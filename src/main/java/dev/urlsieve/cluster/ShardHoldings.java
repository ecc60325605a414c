package dev.urlsieve.cluster;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The shards that this member owns, filter by filter. */
final class ShardHoldings {
    private final Member self;
    private final Map<Long, OwnedShards> byFilter = new ConcurrentHashMap<>();

    ShardHoldings(Member self) {
        this.self = self;
    }

    OwnedShards of(long filter) {
        OwnedShards held = byFilter.get(filter);
        if (held != null) {
            return held;
        }
        CatalogEntry entry = self.catalog.get(filter);
        return byFilter.computeIfAbsent(filter, absent -> new OwnedShards(self, entry));
    }

    /** A copy. */
    Set<Long> filters() {
        return new HashSet<>(byFilter.keySet());
    }

    void close(long filter) {
        OwnedShards held = byFilter.remove(filter);
        if (held != null) {
            held.close();
        }
    }
}
