package dev.urlsieve.storage.rocksdb;

import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.blacklist.rule.RuleBackup;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FilterFolder;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A blacklist's files: a RocksDB. Its Bloom filter is derived from that at each start. */
public final class BlacklistFolder implements FilterFolder {
    private static final Logger LOG = LoggerFactory.getLogger(BlacklistFolder.class);
    private static final String RULES = "rules";
    private static final int PROBE_BYTES = 256 * 1024;

    private final Path folder;
    private final FilterDefinition definition;
    private final Disk disk;
    private final RocksRuleStore store;
    private final RuleSet blacklist;
    private boolean wasFailing;

    public BlacklistFolder(
            Path folder, FilterDefinition definition, Resources resources, Disk disk, @Nullable CommandLog log)
            throws IOException {
        this.folder = folder;
        this.definition = definition;
        this.disk = disk;
        store = new RocksRuleStore(folder.resolve(RULES), false, disk);
        try {
            blacklist = new RuleSet(definition, store, resources, log);
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    public static boolean isOne(Path folder) {
        return Files.exists(folder.resolve(RULES));
    }

    /** Writes the files of a new blacklist: an empty one, or one with the contents of a backup. */
    public static void initialize(Path folder, @Nullable DataInputStream backup, Disk disk) throws IOException {
        disk.createFolder(folder.resolve(RULES));
        RocksRuleStore store = new RocksRuleStore(folder.resolve(RULES), true, disk);
        try {
            if (backup != null) {
                Backups.readAll(backup, in -> RuleBackup.read(in, store));
            }
        } finally {
            store.close();
        }
    }

    @Override
    public FilterDefinition definition() {
        return definition;
    }

    @Override
    public RuleSet filter() {
        return blacklist;
    }

    @Override
    public Records.Content backup() {
        return out -> RuleBackup.write(store, RuleBackup.Contents.BACKUP, out);
    }

    /** As a backup, with the subscriptions and the answers to recent requests. */
    public Records.Content snapshot() {
        return out -> RuleBackup.write(store, RuleBackup.Contents.REPLICA, out);
    }

    @Override
    public boolean isFailing() {
        return store.isFailing();
    }

    @Override
    public void tick() {
        unlessRefused(store::syncLate);
        if (store.isFailing() != wasFailing) {
            wasFailing = !wasFailing;
            LOG.warn("Writes to {} {}.", folder, wasFailing ? "are failing" : "succeed again");
        }
        if (store.isFailing() && diskWorks()) {
            store.recover();
        }
    }

    @Override
    public void compactIfDue() {
        if (!store.isFailing()) {
            unlessRefused(store::deleteDiscarded);
            unlessRefused(blacklist::tidy);
        }
    }

    @Override
    public void close() {
        store.close();
        blacklist.close();
    }

    /** The open handle answers checks rightly, so it isn't given up until a new one is likely to work. */
    private boolean diskWorks() {
        Path probe = folder.resolve("probe");
        try {
            disk.replace(probe, out -> out.write(new byte[PROBE_BYTES]));
            Files.delete(probe);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** A full disk or heap only puts upkeep off, and shows in the metrics. */
    private void unlessRefused(Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            LOG.debug("Upkeep of {} is put off: {}", folder, refusal.detail());
        }
    }
}
