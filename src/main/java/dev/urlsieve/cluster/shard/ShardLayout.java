package dev.urlsieve.cluster.shard;

import com.google.common.collect.Maps;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.catalog.FilterLayout;
import dev.urlsieve.cluster.catalog.FilterPart;
import dev.urlsieve.cluster.log.LogCursor;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.dedup.ShardedBackup;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.FileSpool;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;

/**
 * A seen-set is a log for each shard, and each member holds the shards that it owns.
 *
 * @param copying for shards on their way into a backup
 */
public record ShardLayout(Logs logs, Retries retries, Resources resources, Resources copying, MemberFolder folder)
        implements FilterLayout {
    private record CheckRoom(FilterRequest settings, long shards) implements Call.Notice<ShardLayout> {
        @Override
        public void applyTo(ShardLayout layout) {
            DedupState.checkRoomFor(ShardSpec.shard(FilterSettings.of(settings), 0), shards, layout.resources);
        }
    }

    @Override
    public FilterPart open(CatalogEntry entry, Runnable onServedChange) {
        ShardedFilter served = new ShardedFilter(entry, new ShardRouter(logs, retries, entry.id()));
        return new OwnedShards(
                entry, logs, retries.membership(), resources.forOneFilter(), served, out -> writeBackup(entry, out));
    }

    @Override
    public void checkRoom(CatalogEntry entry) {
        FilterRequest settings = entry.definition().settings().asRequest();
        try {
            retries.run(() -> {
                Map<Node, Long> counts = logs.owners(entry.logs()).values().stream()
                        .collect(Collectors.groupingBy(owner -> owner, Collectors.counting()));
                retries.calls()
                        .callEach(
                                Maps.transformValues(counts, count -> new CheckRoom(settings, count)),
                                (owner, reply) -> {});
            });
        } catch (Refusal refusal) {
            throw refusal.kind() == Refusal.Kind.NO_SPACE
                    ? refusal.after("That is for one member's share of it, so adding members helps too.", Map.of())
                    : refusal;
        }
    }

    @Override
    public Restored read(CatalogEntry entry, DataInputStream backup, FileSpool spool, MemoryBudget.Account memory) {
        ShardedBackup shards = new ShardedBackup(entry.definition(), spool, memory);
        Backups.readAll(backup, shards::readWhole);
        return new Restored(shards.ttlAnchor(), shard -> out -> shards.writeShard(shard, out));
    }

    /** After a loss that the operator has accepted. */
    public void emptyLostShards(Collection<CatalogEntry> catalog) {
        catalog.stream()
                .filter(entry -> entry.state() == CatalogEntry.State.LIVE && entry.isSharded())
                .flatMap(entry -> entry.logs().stream())
                .forEach(logs::createUnlessThere);
    }

    /** Reads each shard from its log, so it troubles no owner and needs the memory of one shard. */
    private void writeBackup(CatalogEntry entry, DataOutput out) throws IOException {
        MemoryBudget.Account memory = copying.filterMemory().openAccount();
        try (FileSpool spool = folder.newSpool()) {
            ShardedBackup backup = new ShardedBackup(entry.definition(), spool, memory);
            ShardSpec spec = entry.shardSpec();
            for (long log : entry.logs()) {
                retries.runSlowly(() -> {
                    ShardCopy copy = new ShardCopy(new LogCursor(logs, log), spec, copying);
                    try {
                        copy.catchUp();
                        copy.state().expire(copying.clock().millis());
                        Uncheck.run(() -> backup.include((int) (log - entry.id()), copy.state()));
                    } finally {
                        copy.close();
                    }
                });
            }
            backup.writeWhole(out);
        } finally {
            memory.close();
        }
    }
}
