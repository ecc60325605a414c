package dev.urlsieve.cluster.replica;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.log.LogCursor;
import dev.urlsieve.cluster.log.LogHead;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.rocksdb.BlacklistFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A blacklist in this member's own store and index, derived from its log and thrown away whole. Not thread-safe. */
final class RulesCopy {
    private static final long RESULTS_BYTES = 4 << 20;
    private static final int RESULT_OVERHEAD_BYTES = 200;

    final LogCursor cursor;
    final BlacklistFolder folder;

    private final Logs logs;
    private final Path path;

    /** For a command that is sent again because its reply was lost. */
    private final Cache<UUID, long[]> results = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .expireAfterWrite(Duration.ofMinutes(1))
            .maximumWeight(RESULTS_BYTES)
            .<UUID, long[]>weigher((id, values) -> RESULT_OVERHEAD_BYTES + Long.BYTES * values.length)
            .build();

    /** Applied here, and perhaps not in the log. */
    private @Nullable CommandRecord unconfirmed;

    /** As of the log's snapshot. */
    RulesCopy(CatalogEntry entry, Logs logs, MemberFolder scratch, Resources resources, CommandLog commands)
            throws IOException {
        this.logs = logs;
        cursor = new LogCursor(logs, entry.id());
        path = scratch.newScratchPath();
        Disk disk = scratch.scratchDisk;
        try {
            BlacklistFolder.initialize(path, cursor.openSnapshot(), disk);
            folder = new BlacklistFolder(path, entry.definition(), resources, disk, commands);
        } catch (IOException | RuntimeException e) {
            FileUtils.deleteQuietly(path.toFile());
            throw e;
        }
    }

    /** False if this copy has parted from the log, and another must be loaded. */
    boolean readOn() throws IOException {
        return confirm()
                && cursor.readOn(record -> {
                    CommandRecord command = CommandRecord.decode(record);
                    if (command.id() != null) {
                        results.put(
                                command.id(),
                                folder.filter()
                                        .apply(command.open(logs, cursor.log), true)
                                        .values());
                    }
                });
    }

    /**
     * The command is applied here first, so that one which is refused, as a feed too large for the memory is, never
     * reaches the log and can't stop the other members. The cursor must have the claim.
     */
    long[] tryAndAppend(UUID id, CommandRecord command) throws IOException {
        long[] known = results.getIfPresent(id);
        if (known != null) {
            return known;
        }
        if (!command.parts().isEmpty()
                && !command.isWholeAbove(logs.head(cursor.log).floor())) {
            throw Refusal.unavailable("The cluster was busy for too long while this was being stored. Send it again.");
        }
        CommandLog.Result result = folder.filter().apply(command.open(logs, cursor.log), false);
        if (result.changedAnything()) {
            results.put(id, result.values());
            unconfirmed = command;
            append(command);
            unconfirmed = null;
        }
        return result.values();
    }

    void append(CommandRecord record) {
        LogCursor.append(logs, List.of(cursor), Map.of(cursor, record.encode()));
    }

    void close() {
        folder.close();
        FileUtils.deleteQuietly(path.toFile());
    }

    /** Storing it after all is far cheaper than loading every rule again. */
    private boolean confirm() {
        if (unconfirmed == null) {
            return true;
        }
        LogHead head = logs.claim(cursor.log);
        UUID key = LogKeys.record(cursor.log, cursor.position());
        byte[] stored = logs.get(key);
        byte[] ours = unconfirmed.encode();
        if (head.floor() > cursor.position()
                || !unconfirmed.isWholeAbove(head.floor())
                || (stored != null && !Arrays.equals(stored, ours))) {
            return false;
        }
        logs.write(Map.of(cursor.log, head.claim()), Map.of(key, ours));
        cursor.pass(ours);
        unconfirmed = null;
        return true;
    }
}
