package dev.urlsieve.cluster;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The shards that this member owns, filter by filter. */
final class ShardHoldings {
    private final Member self;
    private final Map<Long, HeldShards> byFilter = new ConcurrentHashMap<>();

    ShardHoldings(Member self) {
        this.self = self;
    }

    HeldShards of(long filter) {
        HeldShards held = byFilter.get(filter);
        if (held != null) {
            return held;
        }
        CatalogEntry entry = self.catalog.get(filter);
        return byFilter.computeIfAbsent(filter, absent -> new HeldShards(self, entry));
    }

    /** A copy. */
    Set<Long> filters() {
        return new HashSet<>(byFilter.keySet());
    }

    void close(long filter) {
        HeldShards held = byFilter.remove(filter);
        if (held != null) {
            held.close();
        }
    }
}
