package dev.urlsieve.cluster.catalog;

import com.google.common.collect.ContiguousSet;
import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.log.LogHead;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.cluster.membership.Roster;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.ring.EvenRun;
import dev.urlsieve.ring.HashRing;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.file.FileSpool;
import java.io.DataInputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes, replaces and deletes filters. A draft is in the catalog before its logs are stored, so that none is ever left behind. */
public final class Drafts {
    private record Load(long id) implements Call.Notice<Directory> {
        @Override
        public void applyTo(Directory directory) {
            directory.part(id).load();
        }
    }

    private final Catalog catalog;
    private final Directory directory;
    private final Retries retries;
    private final UUID process;
    private final MemberFolder folder;
    private final MemoryBudget copyingMemory;
    private final Set<Long> underWay = ConcurrentHashMap.newKeySet();

    public Drafts(
            Catalog catalog,
            Directory directory,
            Retries retries,
            UUID process,
            MemberFolder folder,
            MemoryBudget copyingMemory) {
        this.catalog = catalog;
        this.directory = directory;
        this.retries = retries;
        this.process = process;
        this.folder = folder;
        this.copyingMemory = copyingMemory;
    }

    public FilterStore.Draft draft(String name, FilterDefinition definition, @Nullable DataInputStream backup) {
        return draft(name, definition, backup, null);
    }

    /** A new seen-set is loaded only once the old one is gone, so that the two need not fit the heap together. */
    public void replace(String name, FilterDefinition definition, @Nullable DataInputStream contents) {
        CatalogEntry old = directory.entry(name);
        try (Draft draft = draft(name, definition, contents, old)) {
            draft.publish();
            if (old.isSharded()) {
                retries.onAll(new Load(draft.id));
            }
        }
    }

    public void redefine(String name, UnaryOperator<FilterDefinition> change) {
        retries.run(() ->
                catalog.update(entries -> entries.replaceAll((id, entry) -> entry.isLiveAs(name) && entry.isSharded()
                        ? entry.definedAs(change.apply(entry.definition()))
                        : entry)));
        retries.onAll(new Directory.Sync());
    }

    public void catchUp() {
        retries.run(directory::sync);
    }

    private Draft draft(
            String name,
            FilterDefinition definition,
            @Nullable DataInputStream backup,
            @Nullable CatalogEntry replaced) {
        CatalogEntry unplaced = CatalogEntry.newDraft(name, definition, 0, process);
        FilterLayout layout = directory.layoutOf(unplaced);
        int firstPartition =
                retries.get(() -> evenestStart(layout.logs(), unplaced.logs().size()));
        CatalogEntry entry = CatalogEntry.newDraft(name, definition, firstPartition, process);
        Draft draft = new Draft(entry.id(), replaced != null);
        try {
            if (replaced == null || entry.expectedBytes() > replaced.expectedBytes()) {
                layout.checkRoom(entry);
            }
            if (backup == null) {
                enter(entry);
                retries.run(() -> layout.logs().create(entry.logs(), LogHead.first(0)));
            } else {
                restore(entry, layout, backup);
            }
            if (replaced == null || !entry.isSharded()) {
                retries.onAll(new Load(entry.id()));
            }
            return draft;
        } catch (RuntimeException e) {
            draft.close();
            throw e;
        }
    }

    public void delete(String name) {
        long id = directory.entry(name).id();
        markDeleted(entry -> entry.id() == id);
    }

    boolean isAbandoned(CatalogEntry entry, Roster roster) {
        return entry.state() == CatalogEntry.State.DRAFT
                && (entry.drafter().equals(process)
                        ? !underWay.contains(entry.id())
                        : !roster.processes().contains(entry.drafter()));
    }

    private static int evenestStart(Logs logs, int count) {
        List<Long> partitions =
                ContiguousSet.closedOpen(0L, HashRing.PARTITIONS).asList();
        return EvenRun.start(
                List.copyOf(new TreeMap<>(logs.owners(partitions)).values()), count, ThreadLocalRandom.current());
    }

    private void restore(CatalogEntry entry, FilterLayout layout, DataInputStream backup) {
        MemoryBudget.Account memory = copyingMemory.openAccount();
        try (FileSpool spool = folder.newSpool()) {
            FilterLayout.Restored restored = layout.read(entry, backup, spool, memory);
            enter(entry.anchoredAt(restored.ttlAnchor()));
            entry.logs()
                    .forEach(log ->
                            begin(layout.logs(), log, restored.snapshots().apply((int) (log - entry.id()))));
        } finally {
            memory.close();
        }
    }

    private void enter(CatalogEntry entry) {
        retries.run(() -> catalog.update(entries -> entries.putIfAbsent(entry.id(), entry)));
    }

    private void begin(Logs logs, long log, Records.Content snapshot) {
        int chunks = Chunks.cutAll(
                snapshot,
                (chunk, index) ->
                        retries.run(() -> logs.forWriting(log).putAll(Map.of(LogKeys.chunk(log, 0, index), chunk))));
        retries.run(() -> logs.create(List.of(log), LogHead.first(chunks)));
    }

    private void markDeleted(Predicate<CatalogEntry> which) {
        retries.run(() -> catalog.markDeleted(which));
        retries.onAll(new Directory.Sync());
    }

    private final class Draft implements FilterStore.Draft {
        private final long id;
        private final boolean replaces;
        private boolean isPublished;

        Draft(long id, boolean replaces) {
            this.replaces = replaces;
            this.id = id;
            underWay.add(id);
        }

        @Override
        public void publish() {
            retries.run(() -> catalog.update(this::name));
            isPublished = true;
            retries.onAll(new Directory.Sync());
        }

        private void name(Map<Long, CatalogEntry> entries) {
            CatalogEntry ours = entries.get(id);
            if (ours == null || ours.state() == CatalogEntry.State.DELETED) {
                throw Refusal.unavailable("The cluster gave this filter up while it was being made. Retry.");
            }
            if (replaces) {
                entries.replaceAll((otherId, other) ->
                        otherId != id && other.isLiveAs(ours.name()) ? other.in(CatalogEntry.State.DELETED) : other);
            } else if (entries.values().stream().anyMatch(other -> other.id() != id && other.isLiveAs(ours.name()))) {
                throw Refusal.nameTaken(ours.name(), "exists");
            }
            entries.put(id, ours.in(CatalogEntry.State.LIVE));
        }

        @Override
        public void close() {
            underWay.remove(id);
            try {
                if (!isPublished) {
                    markDeleted(entry -> entry.id() == id && entry.state() == CatalogEntry.State.DRAFT);
                }
            } catch (Refusal later) {
                // Upkeep finds it abandoned.
            }
        }
    }
}
