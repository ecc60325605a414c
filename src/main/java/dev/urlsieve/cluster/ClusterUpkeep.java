package dev.urlsieve.cluster;

import com.google.common.collect.Collections2;
import dev.urlsieve.filter.Refusal;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A member's background work on the filters. */
final class ClusterUpkeep {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterUpkeep.class);

    /** Rounds between looks at a blacklist's log, for a change whose sender died before it had told everyone. */
    private static final int CATCH_UP_ROUNDS = 5;

    private final Member self;
    private final Map<String, String> failures = new ConcurrentHashMap<>();
    private long rounds;

    ClusterUpkeep(Member self) {
        this.self = self;
    }

    /** Loads what this member should hold, and lets go of what it shouldn't. */
    void follow() {
        long term = self.term();
        if (!self.lease.isHeld()) {
            return;
        }
        self.directory.sync();
        boolean catchesUp = ++rounds % CATCH_UP_ROUNDS == 0;
        failures.keySet().retainAll(Collections2.transform(self.directory.live(), CatalogEntry::name));
        for (CatalogEntry entry : self.directory.live()) {
            try {
                if (!entry.isBlacklist()) {
                    self.shards.of(entry.id()).followOwnership();
                } else if (catchesUp) {
                    self.directory.replica(entry.id()).catchUp();
                }
                self.directory.replicaIfKnown(entry.id()).ifPresent(BlacklistReplica::loadIfDue);
                failures.remove(entry.name());
            } catch (Refusal refusal) {
                if (failures.put(entry.name(), refusal.detail()) == null && !entry.isBlacklist()) {
                    LOG.error("This member can't hold its shards of '{}': {}", entry.name(), refusal.detail());
                }
            }
        }
        self.noteLoaded(term);
    }

    boolean isFailing(String name) {
        return failures.containsKey(name)
                || self.directory
                        .replicaNamed(name)
                        .filter(BlacklistReplica::isFailing)
                        .isPresent();
    }

    /** Slow work: snapshots, and erasing what was deleted. */
    void compact() {
        if (!self.lease.isHeld()) {
            return;
        }
        eraseDeleted();
        for (CatalogEntry entry : self.directory.live()) {
            try {
                if (entry.isBlacklist()) {
                    self.directory.replica(entry.id()).compactIfDue();
                } else {
                    self.shards.of(entry.id()).compactIfDue();
                }
            } catch (Refusal refusal) {
                LOG.debug("A snapshot of '{}' is put off: {}", entry.name(), refusal.detail());
            }
        }
    }

    private void eraseDeleted() {
        Collection<CatalogEntry> entries = self.catalog.read().values();
        // Taken after the catalog, so that it has every drafter who is up.
        Roster roster = self.roster();
        for (CatalogEntry entry : entries) {
            if (self.drafts.isAbandoned(entry, roster)) {
                self.catalog.markDeleted(entry::equals);
            } else if (entry.state() == CatalogEntry.State.DELETED
                    && roster.oldest().isLocal()) {
                entry.logs().forEach((entry.isBlacklist() ? self.commonLogs : self.shardLogs)::erase);
                self.catalog.update(all -> all.remove(entry.id()));
            }
        }
    }
}
