package dev.urlsieve.storage.file;

import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Refusal;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.LongConsumer;

/** The steps that make files durable. */
public class Disk {
    public static final String UNFINISHED = ".tmp";

    private static final int SECTOR_BYTES = 512;
    private static final long NEARLY_FULL_BYTES = 1 << 20;
    private static final boolean IS_POSIX = File.separatorChar == '/';

    /** A channel's {@code force}. On macOS that flushes the drive's cache, and {@code FileDescriptor.sync} doesn't. */
    public interface Force {
        void force(boolean withMetadata) throws IOException;
    }

    public interface FileContent {
        void write(FileOutputStream out) throws IOException;
    }

    private final Fsync fsync;
    private final LongConsumer journalSyncNanos;

    public Disk(Fsync fsync, LongConsumer journalSyncNanos) {
        this.fsync = fsync;
        this.journalSyncNanos = journalSyncNanos;
    }

    public boolean syncsBeforeReply() {
        return fsync == Fsync.ALWAYS;
    }

    public void sync(Force file) throws IOException {
        file.force(true);
    }

    public void syncJournal(Force file) throws IOException {
        long start = System.nanoTime();
        sync(file);
        journalSyncNanos.accept(System.nanoTime() - start);
    }

    /** After a crash the file is whole, or as it was before. */
    public void replace(Path file, FileContent content) throws IOException {
        replace(file, file.resolveSibling(file.getFileName() + UNFINISHED), content);
    }

    /** For a folder that isn't ours, where the usual name for an unfinished file may be someone else's. */
    public void replace(Path file, Path unfinished, FileContent content) throws IOException {
        try {
            Files.deleteIfExists(unfinished);
            Files.createFile(unfinished, ownerOnly("rw-------"));
            try (FileOutputStream out = new FileOutputStream(unfinished.toFile())) {
                content.write(out);
                sync(out.getChannel()::force);
            }
            rename(unfinished, file);
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncFolderOf(to);
    }

    /** Makes any missing parents too, each of them durably. */
    public void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectory(folder, ownerOnly("rwx------"));
            syncFolderOf(folder);
        }
    }

    /** Where the zeros begin that a file ends in, as a power cut can leave them. Its length if there are none. */
    public static long startOfLastZeros(Path file, long from) throws IOException {
        long zerosStart = from;
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.skipNBytes(from);
            long at = from;
            for (int b = in.read(); b >= 0; b = in.read()) {
                at++;
                zerosStart = b == 0 ? zerosStart : at;
            }
        }
        return zerosStart;
    }

    public static long roundUpToSector(long position) {
        return (position + SECTOR_BYTES - 1) / SECTOR_BYTES * SECTOR_BYTES;
    }

    public static Refusal refusal(Path place, IOException failure) {
        File folder = place.resolveSibling(".").toFile();
        if ((folder.exists() && folder.getUsableSpace() < NEARLY_FULL_BYTES)
                || String.valueOf(failure.getMessage()).contains("No space left")) {
            return Refusal.ofDisk(
                    Refusal.Kind.NO_SPACE,
                    "The disk is full, so nothing was stored in " + place + ". Free space and retry.");
        }
        return Refusal.ofDisk(
                Refusal.Kind.UNAVAILABLE,
                "Nothing was stored, as %s can't be written (%s). Check the disk and retry."
                        .formatted(place, failure.getMessage()));
    }

    private static void syncFolderOf(Path file) throws IOException {
        // Windows can't open a folder.
        if (IS_POSIX) {
            try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
                folder.force(true);
            }
        }
    }

    private static FileAttribute<?>[] ownerOnly(String permissions) {
        return IS_POSIX
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }
}
