package dev.urlsieve.cluster;

import com.google.common.collect.Collections2;
import com.google.common.collect.Maps;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.rocksdb.BlacklistFolder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This member's view of the catalog: what each name stands for here. It takes no other lock while it holds its own. */
final class Directory {
    /** Sent to all after each change to the catalog. */
    record Sync() implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.directory.sync();
            return true;
        }
    }

    private final Member self;
    private final FilterStore.Follower follower;
    private final Map<Long, BlacklistReplica> replicas = new ConcurrentHashMap<>();
    private final Map<Long, ShardedFilter> sharded = new ConcurrentHashMap<>();
    private final Map<String, UrlFilter> bound = new HashMap<>();

    /** Keeps an older reading of the catalog from replacing a newer one. */
    private final Object reading = new Object();

    private volatile Map<String, CatalogEntry> live = Map.of();

    Directory(Member self, FilterStore.Follower follower) {
        this.self = self;
        this.follower = follower;
    }

    void sync() {
        follow(() -> Maps.filterValues(self.catalog.read(), entry -> entry.state() != CatalogEntry.State.DELETED));
    }

    void closeAll() {
        follow(Map::of);
    }

    Collection<CatalogEntry> live() {
        return live.values();
    }

    CatalogEntry entry(String name) {
        CatalogEntry entry = live.get(name);
        if (entry == null) {
            throw Refusal.filterGone();
        }
        return entry;
    }

    Optional<BlacklistReplica> replicaIfKnown(long id) {
        return Optional.ofNullable(replicas.get(id));
    }

    BlacklistReplica replica(long id) {
        if (!replicas.containsKey(id)) {
            sync();
        }
        return replicaIfKnown(id).orElseThrow(Refusal::filterGone);
    }

    ShardedFilter sharded(CatalogEntry entry) {
        return sharded.computeIfAbsent(entry.id(), id -> new ShardedFilter(self, entry));
    }

    Optional<BlacklistReplica> replicaNamed(String name) {
        return Optional.ofNullable(live.get(name)).flatMap(entry -> replicaIfKnown(entry.id()));
    }

    @Nullable
    String whyUnavailable(String name) {
        return replicaNamed(name)
                .filter(replica -> replica.served() == null)
                .map(replica -> "The filter '" + name + "' is unavailable. " + replica.whyNotServed())
                .orElse(null);
    }

    /** Tells the follower what has changed. */
    synchronized void bindNames() {
        Map<String, UrlFilter> wanted = new HashMap<>();
        live.forEach((name, entry) -> served(entry).ifPresent(filter -> wanted.put(name, filter)));
        for (String name : List.copyOf(bound.keySet())) {
            if (bound.get(name) != wanted.get(name)) {
                bound.remove(name);
                follower.closed(name);
            }
        }
        wanted.forEach((name, filter) -> {
            if (bound.putIfAbsent(name, filter) == null) {
                follower.opened(name, filter);
            }
        });
    }

    private Optional<UrlFilter> served(CatalogEntry entry) {
        return entry.isBlacklist()
                ? replicaIfKnown(entry.id()).map(BlacklistReplica::served).map(BlacklistFolder::filter)
                : Optional.of(sharded(entry));
    }

    private void follow(Supplier<Map<Long, CatalogEntry>> catalog) {
        List<BlacklistReplica> gone = new ArrayList<>();
        Set<Long> goneShards = self.shards.filters();
        synchronized (reading) {
            Map<Long, CatalogEntry> entries = catalog.get();
            goneShards.removeAll(entries.keySet());
            entries.values().stream()
                    .filter(CatalogEntry::isBlacklist)
                    .forEach(entry -> replicas.computeIfAbsent(entry.id(), id -> new BlacklistReplica(self, entry)));
            live = Maps.uniqueIndex(
                    Collections2.filter(entries.values(), entry -> entry.state() == CatalogEntry.State.LIVE),
                    CatalogEntry::name);
            bindNames();
            sharded.keySet().retainAll(entries.keySet());
            replicas.entrySet()
                    .removeIf(replica -> !entries.containsKey(replica.getKey()) && gone.add(replica.getValue()));
        }
        gone.forEach(BlacklistReplica::close);
        goneShards.forEach(self.shards::close);
    }
}
