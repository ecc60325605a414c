package dev.urlsieve.storage;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FilterFolder;
import dev.urlsieve.storage.journal.DedupFolder;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.ManualClock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/** A store on real files, whose clock and upkeep the test drives, and whose syncs it can make fail. */
public final class TestStore implements AutoCloseable {
    public final ManualClock clock = new ManualClock();
    public final Resources resources = Filters.resources(clock);
    volatile BooleanSupplier syncFails = () -> false;
    LocalStore store;

    private final Path root;
    private final Disk disk;
    private DataFolder data;
    private Map<String, UrlFilter> filters;

    public TestStore(Path root) throws IOException {
        this(root, Fsync.ALWAYS);
    }

    TestStore(Path root, Fsync fsync) throws IOException {
        this.root = root;
        disk = new Disk(fsync, nanos -> {}) {
            @Override
            public void sync(Force file) throws IOException {
                if (syncFails.getAsBoolean()) {
                    throw new SyncFailedException("sync failed");
                }
            }
        };
        open();
    }

    void open() throws IOException {
        data = new DataFolder(root, disk);
        store = new LocalStore(data, resources);
        filters = Filters.follow(store);
    }

    public void reopen() throws IOException {
        close();
        open();
    }

    public UrlFilter create(String name, String settings) {
        return publish(name, store.draft(name, new FilterDefinition(Filters.settings(settings), 1), null));
    }

    public UrlFilter restore(String name, byte[] backup) {
        Backups.Opened opened = Backups.open(new ByteArrayInputStream(backup));
        return publish(name, store.draft(name, opened.definition(), opened.contents()));
    }

    public byte[] backup(String name) throws IOException {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        store.backup(name).writeTo(backup);
        return backup.toByteArray();
    }

    /** Null if it could not be opened. */
    public UrlFilter get(String name) {
        return filters.get(name);
    }

    public void delete(String name) {
        store.delete(name);
    }

    /** Each sync waits for the latch, and then fails. */
    public void failSyncsAfter(CountDownLatch latch) {
        syncFails = () -> {
            Uninterruptibles.awaitUninterruptibly(latch);
            return true;
        };
    }

    public void mendSyncs() {
        syncFails = () -> false;
    }

    Path folderOf(String name) {
        return data.folderOf(name);
    }

    public void snapshotAll() throws IOException {
        for (FilterFolder folder : store.folders()) {
            if (folder instanceof DedupFolder dedup) {
                dedup.takeSnapshot();
            }
        }
    }

    public void upkeep() {
        store.folders().forEach(FilterFolder::tick);
        store.folders().forEach(FilterFolder::compactIfDue);
    }

    private UrlFilter publish(String name, FilterStore.Draft draft) {
        try (draft) {
            draft.publish();
        }
        return get(name);
    }

    @Override
    public void close() throws IOException {
        store.close();
        data.close();
    }
}
