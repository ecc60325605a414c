package dev.urlsieve.storage;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.filter.Daemons;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.DamagedFileException;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.file.Definitions;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FilterFolder;
import dev.urlsieve.storage.journal.DedupFolder;
import dev.urlsieve.storage.rocksdb.BlacklistFolder;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps each filter in a folder of its own, which appears and goes in one rename. */
public final class LocalStore implements FilterStore, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LocalStore.class);

    private final DataFolder data;
    private final Resources resources;
    private final Map<String, FilterFolder> open = new ConcurrentHashMap<>();
    private final Map<Path, Unavailable> unavailable = new ConcurrentHashMap<>();
    private volatile @Nullable Follower follower;
    private volatile boolean isLoaded;
    /** Two threads, so that a long snapshot delays no sync. */
    private final ScheduledExecutorService upkeep = Executors.newScheduledThreadPool(2, Daemons.named("upkeep"));

    public LocalStore(DataFolder data, Resources resources) {
        this.data = data;
        this.resources = resources;
    }

    /** Starts the background work, which ends when this closes. */
    public LocalStore withUpkeep() {
        for (Consumer<FilterFolder> work :
                List.<Consumer<FilterFolder>>of(FilterFolder::tick, FilterFolder::compactIfDue)) {
            Daemons.repeat(
                    upkeep,
                    Duration.ofSeconds(1),
                    () -> folders().forEach(folder -> Daemons.runLogged(() -> work.accept(folder))));
        }
        Daemons.repeat(upkeep, Duration.ofSeconds(1), this::noteClockLag);
        return this;
    }

    private void noteClockLag() {
        if (isLoaded) {
            boolean matters = !unavailable.isEmpty()
                    || folders().stream()
                            .anyMatch(folder -> folder.definition().settings().ttl() != null);
            data.clockLag.note(matters ? Duration.between(resources.clock().instant(), Instant.now()) : Duration.ZERO);
        }
    }

    @Override
    public void open(Follower follower) {
        this.follower = follower;
        // If the heap is too small for all, a gate that denies everything does the most harm.
        Map<Boolean, List<Path>> byKind =
                Uncheck.get(data::filterFolders).stream().collect(Collectors.partitioningBy(BlacklistFolder::isOne));
        Stream.of(true, false).map(byKind::get).flatMap(List::stream).forEach(this::openOrSetAside);
        isLoaded = true;
    }

    @Override
    public boolean isNew() {
        return data.isNew();
    }

    @Override
    public void markUsed() {
        data.markUsed();
    }

    private void openOrSetAside(Path folder) {
        String name = null;
        try {
            Definitions.Named filter = Definitions.readFile(folder);
            name = filter.name();
            if (!data.folderOf(filter.name()).equals(folder)) {
                throw new DamagedFileException(folder, "it belongs at " + data.folderOf(filter.name()));
            }
            open(filter);
        } catch (DamagedFileException e) {
            String advice = " Repair it and restart, or DELETE the filter and restore a backup.";
            setAside(folder, name, e.getMessage() + advice);
        } catch (IOException e) {
            setAside(
                    folder,
                    name,
                    "Its files in " + folder + " can't be opened (" + e + "). Check the disk and restart.");
        } catch (Refusal refusal) {
            setAside(folder, name, refusal.detail());
        }
    }

    private void setAside(Path folder, @Nullable String name, String why) {
        String message = (name == null ? "A filter" : "The filter '" + name + "'") + " is unavailable. " + why;
        unavailable.put(folder, new Unavailable(name, message));
        LOG.error("{}", message);
    }

    private void open(Definitions.Named filter) throws IOException {
        Path path = data.folderOf(filter.name());
        FilterFolder folder = switch (filter.definition().settings().kind()) {
            case DEDUP -> DedupFolder.open(path, filter.definition(), resources.forOneFilter(), data.disk);
            case BLACKLIST ->
                new BlacklistFolder(path, upgraded(filter, path), resources.forOneFilter(), data.disk, null);
        };
        open.put(filter.name(), folder);
        requireNonNull(follower).opened(filter.name(), folder.filter());
    }

    /** A blacklist upgrades its rules as it opens. An older release would misread them, so it must refuse the folder. */
    private FilterDefinition upgraded(Definitions.Named filter, Path folder) throws IOException {
        FilterDefinition current = new FilterDefinition(
                filter.definition().settings(), filter.definition().seed());
        if (!current.equals(filter.definition())) {
            Definitions.writeFile(folder, new Definitions.Named(filter.name(), current), data.disk);
        }
        return current;
    }

    @Override
    public @Nullable String whyUnavailable(String name) {
        Unavailable filter = unavailable.isEmpty() ? null : unavailable.get(data.folderOf(name));
        return filter == null ? null : filter.message();
    }

    @Override
    public List<Unavailable> unavailable() {
        return List.copyOf(unavailable.values());
    }

    @Override
    public boolean isFailing(String name) {
        FilterFolder folder = open.get(name);
        return folder != null && folder.isFailing();
    }

    @Override
    public Draft draft(String name, FilterDefinition definition, @Nullable DataInputStream backup) {
        return newDraft(name, definition, backup);
    }

    /** The old one is closed first, so that the two need not fit the heap together. If the new one is refused, it is opened again. */
    @Override
    public void replace(String name, FilterDefinition definition, @Nullable DataInputStream contents) {
        Path folder = data.folderOf(name);
        requireNonNull(follower).closed(name);
        close(name);
        try (FolderDraft draft = newDraft(name, definition, contents)) {
            data.replace(folder, draft.folder);
        } catch (IOException e) {
            throw Disk.refusal(folder, e);
        } finally {
            if (data.isHalfReplaced(folder)) {
                setAside(folder, name, "Clearing it failed half way. Check the disk and restart.");
            } else {
                openOrSetAside(folder);
            }
        }
    }

    @Override
    public void redefine(String name, UnaryOperator<FilterDefinition> change) {
        FilterFolder folder = Optional.ofNullable(open.get(name)).orElseThrow(Refusal::filterGone);
        FilterDefinition next = change.apply(folder.definition());
        try {
            Definitions.writeFile(data.folderOf(name), new Definitions.Named(name, next), data.disk);
        } catch (IOException e) {
            throw Disk.refusal(data.folderOf(name), e);
        }
        folder.redefine(next);
    }

    private FolderDraft newDraft(String name, FilterDefinition definition, @Nullable DataInputStream backup) {
        Definitions.Named filter = new Definitions.Named(name, definition);
        FolderDraft draft = new FolderDraft(filter, data.scratchPath());
        try {
            data.disk.createFolder(draft.folder);
            Definitions.writeFile(draft.folder, filter, data.disk);
            switch (filter.definition().settings().kind()) {
                case DEDUP -> DedupFolder.initialize(draft.folder, filter.definition(), backup, resources, data.disk);
                case BLACKLIST -> BlacklistFolder.initialize(draft.folder, backup, data.disk);
            }
            return draft;
        } catch (IOException e) {
            Refusal refusal = Disk.refusal(draft.folder, e);
            draft.close();
            throw refusal;
        } catch (RuntimeException e) {
            draft.close();
            throw e;
        }
    }

    @Override
    public Backups.Backup backup(String name) {
        FilterFolder folder = Optional.ofNullable(open.get(name)).orElseThrow(Refusal::filterGone);
        return Backups.of(folder.definition(), folder.backup());
    }

    @Override
    public void delete(String name) {
        requireNonNull(follower).closed(name);
        close(name);
        Path folder = data.folderOf(name);
        try {
            data.deleteFilter(folder);
            unavailable.remove(folder);
        } catch (IOException e) {
            setAside(folder, name, "Deleting " + folder + " failed (" + e + "). Check the disk and DELETE it again.");
            throw Disk.refusal(folder, e);
        }
    }

    Collection<FilterFolder> folders() {
        return open.values();
    }

    @Override
    public void close() {
        // Work under way ends when its filter closes.
        upkeep.shutdown();
        open.keySet().forEach(this::close);
    }

    private void close(String name) {
        FilterFolder folder = open.remove(name);
        try {
            if (folder != null) {
                folder.close();
            }
        } catch (IOException e) {
            LOG.error("The filter '{}' did not close cleanly: {}", name, e.toString());
        }
    }

    private final class FolderDraft implements Draft {
        private final Definitions.Named filter;
        private final Path folder;

        FolderDraft(Definitions.Named filter, Path folder) {
            this.filter = filter;
            this.folder = folder;
        }

        @Override
        public void publish() {
            Path target = data.folderOf(filter.name());
            try {
                data.disk.rename(folder, target);
                open(filter);
            } catch (IOException | Refusal e) {
                // While the draft is still there, whatever is at the target isn't ours to delete.
                if (!Files.exists(folder)) {
                    delete(filter.name());
                }
                throw e instanceof IOException failure ? Disk.refusal(target, failure) : (Refusal) e;
            }
        }

        @Override
        public void close() {
            try {
                if (Files.exists(folder)) {
                    PathUtils.delete(folder);
                }
            } catch (IOException e) {
                LOG.warn("{} is left until the next start: {}", folder, e.toString());
            }
        }
    }
}
