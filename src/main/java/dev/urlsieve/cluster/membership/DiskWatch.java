package dev.urlsieve.cluster.membership;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Whether this member's disk works. Ignite's own watch for blocked threads can't tell: it also fires on healthy members
 * that wait for a sick one, and on all of them when the wall clock jumps.
 */
public final class DiskWatch {
    static final Duration STALLED_AFTER = Duration.ofSeconds(3);

    private static final int PROBE_BYTES = 4096;
    private static final long NOTICEABLE_BYTES = 16 << 20;

    private final Disk disk;
    private final Path scratch;
    private final Path tooSmallFile;
    private final Set<Object> failing = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Stopwatch probing;

    DiskWatch(Disk disk, Path scratch, Path tooSmallFile) {
        this.disk = disk;
        this.scratch = scratch;
        this.tooSmallFile = tooSmallFile;
    }

    /** It returns only once the disk answers. */
    public void probe() {
        probing = Stopwatch.createStarted();
        try {
            disk.replace(scratch.resolve("probe"), out -> out.write(new byte[PROBE_BYTES]));
            clear(this);
        } catch (IOException e) {
            note(this);
        } finally {
            probing = null;
        }
    }

    /** For a part that can't work until the disk does. */
    public void note(Object part) {
        failing.add(part);
    }

    /** Saves how much room was too little. Otherwise each restart would join, fail to load, and be dropped again. */
    public void noteTooSmall() {
        try {
            byte[] room = Longs.toByteArray(room());
            disk.replace(tooSmallFile, out -> out.write(room));
        } catch (IOException | UncheckedIOException e) {
            // The probe fails on such a disk too.
        }
    }

    public void noteLargeEnough() {
        if (failing.isEmpty()) {
            FileUtils.deleteQuietly(tooSmallFile.toFile());
        }
    }

    /** Before a join. Once there is more room, it forgets. */
    public boolean isStillTooSmall() {
        return Files.exists(tooSmallFile)
                && Uncheck.getAsBoolean(() -> scratch.toFile().getUsableSpace()
                                < Longs.fromByteArray(Files.readAllBytes(tooSmallFile)) + NOTICEABLE_BYTES
                        || !Files.deleteIfExists(tooSmallFile));
    }

    private long room() throws IOException {
        return scratch.toFile().getUsableSpace() + PathUtils.sizeOfDirectory(scratch);
    }

    public void clear(Object part) {
        failing.remove(part);
    }

    public boolean isStalledFor(Duration time) {
        Stopwatch running = probing;
        return running != null && running.elapsed().compareTo(time) > 0;
    }

    /** The end of a sentence that begins "The disk". Null if it works. Never waits. */
    public @Nullable String trouble() {
        if (isStalledFor(STALLED_AFTER)) {
            return "has stopped answering";
        }
        return failing.isEmpty() ? null : "is full or failing";
    }
}
