package dev.urlsieve.cluster.catalog;

import dev.urlsieve.cluster.membership.Membership;
import dev.urlsieve.cluster.membership.Roster;
import dev.urlsieve.filter.Refusal;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A member's background work on the filters. */
public final class ClusterUpkeep {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterUpkeep.class);

    private final Membership membership;
    private final Catalog catalog;
    private final Directory directory;
    private final Drafts drafts;
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** Counts the times that all derived state was thrown away. */
    private final AtomicLong term = new AtomicLong();

    private volatile long loadedTerm = -1;

    public ClusterUpkeep(Membership membership, Catalog catalog, Directory directory, Drafts drafts) {
        this.membership = membership;
        this.catalog = catalog;
        this.directory = directory;
        this.drafts = drafts;
    }

    public boolean isLoaded() {
        return loadedTerm == term.get();
    }

    /** What a member derived while it was cut off may not be what the others stored. */
    public void forgetAll() {
        term.incrementAndGet();
        directory.closeAll();
    }

    public void follow() {
        long begunIn = term.get();
        if (!membership.holdsLease()) {
            return;
        }
        directory.sync();
        failing.retainAll(directory.live().keySet());
        directory.live().forEach((name, entry) -> {
            try {
                directory.partIfKnown(entry.id()).ifPresent(FilterPart::follow);
                failing.remove(name);
            } catch (Refusal refusal) {
                if (failing.add(name)) {
                    LOG.error("This member can't hold its part of '{}': {}", name, refusal.detail());
                }
            }
        });
        loadedTerm = begunIn;
    }

    public boolean isFailing(String name) {
        return failing.contains(name)
                || directory.partNamed(name).filter(FilterPart::isFailing).isPresent();
    }

    /** Slow work: snapshots, and erasing what was deleted. */
    public void compact() {
        if (!membership.holdsLease()) {
            return;
        }
        eraseDeleted();
        directory.live().forEach((name, entry) -> {
            try {
                directory.partIfKnown(entry.id()).ifPresent(FilterPart::compactIfDue);
            } catch (Refusal refusal) {
                LOG.debug("A snapshot of '{}' is put off: {}", name, refusal.detail());
            }
        });
    }

    private void eraseDeleted() {
        Collection<CatalogEntry> entries = catalog.read().values();
        // Taken after the catalog, so that it has every drafter who is up.
        Roster roster = membership.roster();
        for (CatalogEntry entry : entries) {
            if (drafts.isAbandoned(entry, roster)) {
                catalog.markDeleted(entry::equals);
            } else if (entry.state() == CatalogEntry.State.DELETED
                    && roster.oldest().isLocal()) {
                entry.logs().forEach(directory.layoutOf(entry).logs()::erase);
                catalog.update(all -> all.remove(entry.id()));
            }
        }
    }
}
