package dev.urlsieve.cluster.replica;

import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.catalog.FilterLayout;
import dev.urlsieve.cluster.catalog.FilterPart;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.FileSpool;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.List;

/** A blacklist is one log of commands, which every member applies to a copy of its own. */
public record ReplicaLayout(Logs logs, Retries retries, Resources resources, MemberFolder folder)
        implements FilterLayout {
    @Override
    public FilterPart open(CatalogEntry entry, Runnable onServedChange) {
        CommandLog commands = new SharedCommandLog(retries, folder, entry.id());
        return new BlacklistReplica(
                entry,
                logs,
                retries,
                () -> new RulesCopy(entry, logs, folder, resources.forOneFilter(), commands),
                onServedChange,
                folder.diskWatch);
    }

    @Override
    public Restored read(CatalogEntry entry, DataInputStream backup, FileSpool spool, MemoryBudget.Account memory) {
        List<Records.Content> whole = new ArrayList<>();
        Backups.readAll(backup, in -> whole.add(spool.keep(in)));
        return new Restored(0, whole::get);
    }
}
