package dev.urlsieve.storage.file;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** The layout of the folder that holds all stored state, and the lock that keeps a second process out of it. */
public final class DataFolder implements Closeable {
    private static final int FOLDER_NAME_CHARS = 32;
    private static final String MEMBER = "cluster";
    private static final String NEW = "new";
    private static final String NEXT = ".next";

    public final Disk disk;
    public final ClockLag clockLag;

    private final Path root;
    private final Path filters;
    private final FileChannel lock;

    public DataFolder(Path path, Disk disk) throws IOException {
        this.disk = disk;
        root = path.toAbsolutePath().normalize();
        filters = root.resolve("filters");
        disk.createFolder(root);
        lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new IOException("Another process is using the data folder " + root);
        }
        clockLag = new ClockLag(root.resolve("clock-lag"), disk);
        if (!Files.exists(filters)) {
            disk.replace(root.resolve(NEW), out -> {});
            disk.createFolder(filters);
        }
        for (Path unfinished : list(filters, ".*\\" + Disk.UNFINISHED)) {
            PathUtils.delete(unfinished);
        }
        for (Path next : list(filters, ".*\\" + NEXT)) {
            finishReplacing(next.resolveSibling(PathUtils.getBaseName(next)));
        }
    }

    /** It stays so until {@link #markUsed}, in case the first start is cut short. */
    public boolean isNew() {
        return Files.exists(root.resolve(NEW));
    }

    public void markUsed() {
        if (isNew()) {
            Uncheck.run(() -> delete(root.resolve(NEW)));
        }
    }

    /** Where a member keeps its data. It refuses to hide a single node's filters. */
    public Path forMember() throws IOException {
        if (!filterFolders().isEmpty()) {
            throw new IOException(
                    "It holds a single node's filters. Give the member a new folder, and move them by backup and restore.");
        }
        return root.resolve(MEMBER);
    }

    /** It refuses to hide a cluster's filters. */
    public DataFolder forSingleNode() throws IOException {
        if (Files.exists(root.resolve(MEMBER))) {
            throw new IOException(
                    "It belongs to a member of a cluster. Set urlsieve.cluster.address and .members, or use a new folder.");
        }
        return this;
    }

    public AuditFile openAuditFile() throws IOException {
        return new AuditFile(root.resolve("audit.log"));
    }

    public Path adminKeyFile() {
        return root.resolve("admin.key");
    }

    /** The saved admin key. If there is none, it saves a new one that only its owner can read. */
    public String adminKey(Supplier<String> newKey) throws IOException {
        if (!Files.exists(adminKeyFile())) {
            disk.replace(adminKeyFile(), out -> out.write((newKey.get() + "\n").getBytes(US_ASCII)));
        }
        return Files.readString(adminKeyFile()).strip();
    }

    /** A hash of the name: safe on any file system, and enough to know a filter whose files are all damaged. */
    public Path folderOf(String name) {
        return filters.resolve(
                Hashing.sha256().hashString(name, UTF_8).toString().substring(0, FOLDER_NAME_CHARS));
    }

    public List<Path> filterFolders() throws IOException {
        return list(filters, "[0-9a-f]{" + FOLDER_NAME_CHARS + "}");
    }

    /** An unused path, at which whatever is left gets deleted at the next start. */
    public Path scratchPath() {
        return filters.resolve(UUID.randomUUID() + Disk.UNFINISHED);
    }

    /** From the moment of its first rename, a start finishes it. */
    public void replace(Path folder, Path draft) throws IOException {
        disk.rename(draft, nextOf(folder));
        finishReplacing(folder);
    }

    /** With any filter that was to replace it. */
    public void deleteFilter(Path folder) throws IOException {
        delete(nextOf(folder));
        delete(folder);
    }

    public boolean isHalfReplaced(Path folder) {
        return Files.exists(nextOf(folder));
    }

    private void finishReplacing(Path folder) throws IOException {
        delete(folder);
        disk.rename(nextOf(folder), folder);
    }

    private static Path nextOf(Path folder) {
        return folder.resolveSibling(folder.getFileName() + NEXT);
    }

    /** All at once, as far as a restart can tell. */
    private void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            Path doomed = scratchPath();
            disk.rename(folder, doomed);
            PathUtils.delete(doomed);
        }
    }

    public static List<Path> list(Path folder, String namePattern) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(namePattern))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
