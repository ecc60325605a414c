package dev.urlsieve.storage.journal;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.DedupFilter;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.GroupCommit;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.DamagedFileException;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FileType;
import dev.urlsieve.storage.file.FilterFolder;
import dev.urlsieve.storage.file.FramedStreams;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A dedup filter's files: a snapshot, and a journal of what has changed since. */
public final class DedupFolder implements FilterFolder {
    private static final Logger LOG = LoggerFactory.getLogger(DedupFolder.class);
    private static final String SNAPSHOT = "snapshot";

    private static final long SLACK_BYTES = 1 << 20;
    private static final long RETRY_NANOS = Duration.ofSeconds(5).toNanos();

    private final Path folder;
    private volatile FilterDefinition definition;
    private final Disk disk;
    private final FileJournal journal;
    private final DedupFilter filter;
    private volatile boolean closing;
    private volatile boolean lastSnapshotFailed;
    private long lastSnapshotAttempt;

    private DedupFolder(Path folder, FilterDefinition definition, Disk disk, FileJournal journal, DedupFilter filter) {
        this.definition = definition;
        this.folder = folder;
        this.disk = disk;
        this.journal = journal;
        this.filter = filter;
    }

    /** Writes the files of a new filter: an empty one, or one with the contents of a backup. */
    public static void initialize(
            Path folder, FilterDefinition definition, @Nullable DataInputStream backup, Resources resources, Disk disk)
            throws IOException {
        if (backup == null) {
            writeFirstFiles(folder, DedupState.empty(ShardSpec.whole(definition.settings()), resources), disk);
            return;
        }
        DedupState state = new DedupState(ShardSpec.whole(definition.settings()), resources);
        try {
            Backups.readAll(backup, in -> state.read(in, resources.clock().millis()));
            state.endReplay();
            writeFirstFiles(folder, state.freeze(true), disk);
        } finally {
            state.close();
        }
    }

    private static void writeFirstFiles(Path folder, Records.Content state, Disk disk) throws IOException {
        JournalFile.create(folder, 0, disk);
        var snapshot = new GroupCommit.Snapshot<>(0L, state);
        disk.replace(folder.resolve(SNAPSHOT), out -> write(snapshot, new PacedOutput(out, disk, () -> false)));
    }

    /** It changes no file unless all of them can be read. */
    public static DedupFolder open(Path folder, FilterDefinition definition, Resources resources, Disk disk)
            throws IOException {
        DedupState state = new DedupState(ShardSpec.whole(definition.settings()), resources);
        try {
            long now = resources.clock().millis();
            FileJournal journal =
                    replayJournal(folder, readSnapshot(folder.resolve(SNAPSHOT), state, now), state, now, disk);
            Files.deleteIfExists(folder.resolve(SNAPSHOT + Disk.UNFINISHED));
            return new DedupFolder(
                    folder, definition, disk, journal, new DedupFilter(definition, state, journal, resources.clock()));
        } catch (IOException | RuntimeException e) {
            state.close();
            throw e;
        }
    }

    private static long readSnapshot(Path file, DedupState state, long now) throws DamagedFileException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            DataInputStream content = FramedStreams.open(FileType.SNAPSHOT, in);
            long position = content.readLong();
            state.read(content, now);
            FramedStreams.expectEnd(content);
            return position;
        } catch (IOException e) {
            throw new DamagedFileException(file, e);
        }
    }

    private static FileJournal replayJournal(Path folder, long snapshotPosition, DedupState state, long now, Disk disk)
            throws IOException {
        List<JournalFile> files = JournalFile.oldestFirst(folder);
        if (files.isEmpty()) {
            throw new DamagedFileException(folder.resolve("journal-*"), "it is missing");
        }
        long position = snapshotPosition;
        JournalFile.End end = new JournalFile.End(position, 0);
        for (JournalFile file : files) {
            if (file.firstRecord() > position) {
                throw new DamagedFileException(file.path(), "the journal file before it is missing or cut off");
            }
            long firstNeeded = position;
            end = file.read((number, record) -> {
                if (number >= firstNeeded) {
                    state.replay(record, now);
                }
            });
            position = Math.max(position, end.nextRecord());
        }
        state.expire(now);
        state.endReplay();
        JournalWriter writer = end.nextRecord() == position
                ? new JournalWriter(files.get(files.size() - 1), end.length(), disk)
                : JournalWriter.begin(folder, position, disk);
        return new FileJournal(writer, position, folder, disk);
    }

    @Override
    public FilterDefinition definition() {
        return definition;
    }

    @Override
    public void redefine(FilterDefinition next) {
        definition = next;
        filter.redefine(next);
    }

    @Override
    public UrlFilter filter() {
        return filter;
    }

    @Override
    public Records.Content backup() {
        return filter.snapshot(false, journal::position).content();
    }

    @Override
    public boolean isFailing() {
        return journal.isFailing() || lastSnapshotFailed;
    }

    @Override
    public void tick() {
        filter.expire();
        if (!disk.syncsBeforeReply() && !closing) {
            journal.syncLate();
        }
    }

    @Override
    public synchronized void compactIfDue() {
        if (closing || (lastSnapshotFailed && System.nanoTime() - lastSnapshotAttempt < RETRY_NANOS)) {
            return;
        }
        try {
            if (journal.needsSnapshot() || hasOutgrownItsFilter()) {
                takeSnapshot();
            }
            lastSnapshotFailed = false;
        } catch (IOException | Refusal e) {
            if (!closing && !lastSnapshotFailed) {
                LOG.warn("Can't write a snapshot in {}, and will keep trying: {}", folder, e.getMessage());
            }
            lastSnapshotFailed = true;
            lastSnapshotAttempt = System.nanoTime();
        }
    }

    public synchronized void takeSnapshot() throws IOException {
        // Filling the disk with a snapshot that can't be finished would get writes refused for nothing.
        if (folder.toFile().getUsableSpace() < filter.storedBytes()) {
            throw new IOException("the disk has too little space");
        }
        JournalFile current = journal.roll();
        var snapshot = filter.snapshot(true, journal::position);
        disk.replace(folder.resolve(SNAPSHOT), out -> write(snapshot, new PacedOutput(out, disk, () -> closing)));
        journal.snapshotTaken();
        for (JournalFile file : JournalFile.oldestFirst(folder)) {
            if (file.firstRecord() < current.firstRecord()) {
                Files.delete(file.path());
            }
        }
    }

    @Override
    public void close() throws IOException {
        closing = true;
        synchronized (this) {
            filter.close();
            journal.close();
        }
    }

    private boolean hasOutgrownItsFilter() throws IOException {
        long diskBytes = DataFolder.list(folder, "snapshot|journal-.*").stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
        return DedupState.needsSnapshot(filter.storedBytes(), diskBytes, SLACK_BYTES);
    }

    private static void write(GroupCommit.Snapshot<Long> snapshot, PacedOutput out) throws IOException {
        FramedStreams.write(
                FileType.SNAPSHOT,
                content -> {
                    content.writeLong(snapshot.position());
                    snapshot.content().write(content);
                },
                out);
    }
}
