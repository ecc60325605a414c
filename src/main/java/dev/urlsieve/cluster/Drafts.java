package dev.urlsieve.cluster;

import com.google.common.collect.Maps;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.dedup.ShardedBackup;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.ring.EvenRun;
import dev.urlsieve.ring.HashRing;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.file.Backups;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.ignite.cluster.ClusterNode;
import org.jspecify.annotations.Nullable;

/** Makes new filters, empty or from a backup. A draft is in the catalog from the start, so that none is ever left behind. */
final class Drafts {
    private record CheckRoom(FilterRequest settings, long shards) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            DedupState.checkRoomFor(ShardSpec.shard(FilterSettings.of(settings), 0), shards, member.resources);
            return true;
        }
    }

    private record Load(long id) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            if (member.catalog.get(id).isBlacklist()) {
                member.directory.replica(id).load();
            } else {
                member.shards.of(id).followOwnership();
            }
            return true;
        }
    }

    private final Member self;
    private final Set<Long> underWay = ConcurrentHashMap.newKeySet();

    Drafts(Member self) {
        this.self = self;
    }

    FilterStore.Draft draft(String name, FilterDefinition definition, @Nullable DataInputStream backup) {
        int firstPartition = self.retries.get(() -> evenestStart(CatalogEntry.logCount(definition.settings())));
        CatalogEntry entry = CatalogEntry.newDraft(
                name,
                definition,
                firstPartition,
                self.ignite.cluster().localNode().id());
        Draft draft = new Draft(entry.id());
        try {
            if (entry.isBlacklist()) {
                storeBlacklist(entry, backup);
            } else {
                storeShards(entry, backup);
            }
            self.retries.onAll(new Load(entry.id()));
            return draft;
        } catch (RuntimeException e) {
            draft.close();
            throw e;
        }
    }

    boolean isAbandoned(CatalogEntry entry, Roster roster) {
        boolean isOurs =
                entry.drafter().equals(self.ignite.cluster().localNode().id());
        return entry.state() == CatalogEntry.State.DRAFT
                && (isOurs
                        ? !underWay.contains(entry.id())
                        : !roster.processes().contains(entry.drafter()));
    }

    private int evenestStart(int shards) {
        LongFunction<ClusterNode> owners = self.shardLogs.owners();
        return EvenRun.start(
                LongStream.range(0, HashRing.PARTITIONS).mapToObj(owners).toList(),
                shards,
                ThreadLocalRandom.current());
    }

    private void storeBlacklist(CatalogEntry entry, @Nullable DataInputStream backup) {
        enter(entry);
        if (backup == null) {
            self.retries.run(() -> self.commonLogs.create(entry.logs(), LogHead.first(0)));
            return;
        }
        try (FileSpool spool = self.folder.newSpool()) {
            List<Records.Content> whole = new ArrayList<>();
            Backups.readAll(backup, in -> whole.add(spool.keep(in)));
            begin(self.commonLogs, entry.id(), whole.get(0));
        }
    }

    private void storeShards(CatalogEntry entry, @Nullable DataInputStream backup) {
        checkRoom(entry);
        if (backup == null) {
            enter(entry);
            self.retries.run(() -> self.shardLogs.create(entry.logs(), LogHead.first(0)));
            return;
        }
        MemoryBudget.Account memory = self.copyingResources.filterMemory().openAccount();
        try (FileSpool spool = self.folder.newSpool()) {
            ShardedBackup shards = new ShardedBackup(entry.definition(), spool, memory);
            Backups.readAll(backup, shards::readWhole);
            enter(entry.anchoredAt(shards.ttlAnchor()));
            entry.logs()
                    .forEach(log ->
                            begin(self.shardLogs, log, out -> shards.writeShard((int) (log - entry.id()), out)));
        } finally {
            memory.close();
        }
    }

    /** Refuses at once what would be refused only after all of it had been stored. */
    private void checkRoom(CatalogEntry entry) {
        FilterRequest settings = entry.definition().settings().asRequest();
        try {
            self.retries.run(() -> {
                LongFunction<ClusterNode> owners = self.shardLogs.owners();
                Map<ClusterNode, Long> counts =
                        entry.logs().stream().collect(Collectors.groupingBy(owners::apply, Collectors.counting()));
                self.calls.callEach(
                        Maps.transformValues(counts, count -> new CheckRoom(settings, count)), (owner, reply) -> {});
            });
        } catch (Refusal refusal) {
            throw refusal.kind() == Refusal.Kind.NO_SPACE
                    ? refusal.after("That is for one member's share of it, so adding members helps too.", Map.of())
                    : refusal;
        }
    }

    private void enter(CatalogEntry entry) {
        self.retries.run(() -> self.catalog.update(entries -> entries.putIfAbsent(entry.id(), entry)));
    }

    private void begin(Logs logs, long log, Records.Content snapshot) {
        int chunks = Chunks.cutAll(
                snapshot,
                (chunk, index) -> self.retries.run(() -> logs.forWriting().put(LogKeys.chunk(log, 0, index), chunk)));
        self.retries.run(() -> logs.create(List.of(log), LogHead.first(chunks)));
    }

    private final class Draft implements FilterStore.Draft {
        private final long id;
        private boolean isPublished;

        Draft(long id) {
            this.id = id;
            underWay.add(id);
        }

        @Override
        public void publish() {
            self.retries.run(() -> self.catalog.update(this::name));
            isPublished = true;
            self.retries.onAll(new Directory.Sync());
        }

        private void name(Map<Long, CatalogEntry> entries) {
            CatalogEntry ours = entries.get(id);
            if (ours == null || ours.state() == CatalogEntry.State.DELETED) {
                throw Refusal.unavailable("The cluster gave this filter up while it was being made. Retry.");
            }
            if (entries.values().stream().anyMatch(other -> other.id() != id && other.isLiveAs(ours.name()))) {
                throw Refusal.nameTaken(ours.name(), "exists");
            }
            entries.put(id, ours.in(CatalogEntry.State.LIVE));
        }

        @Override
        public void close() {
            underWay.remove(id);
            try {
                if (!isPublished) {
                    self.retries.run(() -> self.catalog.markDeleted(
                            entry -> entry.id() == id && entry.state() == CatalogEntry.State.DRAFT));
                    self.retries.onAll(new Directory.Sync());
                }
            } catch (Refusal later) {
                // Upkeep finds it abandoned.
            }
        }
    }
}
