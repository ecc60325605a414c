package dev.urlsieve.cluster.catalog;

import com.google.common.util.concurrent.RateLimiter;
import dev.urlsieve.cluster.membership.Membership;
import dev.urlsieve.cluster.membership.Roster;
import dev.urlsieve.filter.Refusal;
import java.util.Collection;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A member's background work on the filters. */
public final class ClusterUpkeep {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterUpkeep.class);

    private static final int MEASUREMENTS_A_SECOND = 50;

    private final RateLimiter measurements = RateLimiter.create(MEASUREMENTS_A_SECOND);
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
        // Blacklists first: if the heap is too small for all, a gate that denies everything does the most harm.
        directory.live().values().stream()
                .sorted(Comparator.comparing(CatalogEntry::isSharded))
                .forEach(this::follow);
        loadedTerm = begunIn;
    }

    private void follow(CatalogEntry entry) {
        try {
            directory.partIfKnown(entry.id()).ifPresent(FilterPart::follow);
            failing.remove(entry.name());
        } catch (Refusal refusal) {
            if (failing.add(entry.name())) {
                LOG.error("This member can't hold its part of '{}': {}", entry.name(), refusal.detail());
            }
        }
    }

    /** Fetches the figures for metrics ahead of time, so that a scrape waits for no other member. */
    public void measure() {
        for (CatalogEntry entry : directory.live().values()) {
            measurements.acquire();
            directory.partIfKnown(entry.id()).ifPresent(FilterPart::measure);
        }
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
