package dev.urlsieve.blacklist;

import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** A blacklist's named sets of rules. Every change is durable when it returns, or is refused. */
public final class Sources {
    /** Holds the rules from add and import. It can't be replaced or dropped. */
    static final String MANUAL = "manual";

    private final SourceTable table;
    private final RuleChanges changes;
    private final InstantSource clock;

    Sources(SourceTable table, RuleChanges changes, InstantSource clock) {
        this.table = table;
        this.changes = changes;
        this.clock = clock;
    }

    public static void checkName(String name) {
        if (!Fields.NAME.matcher(name).matches() || name.equals(MANUAL)) {
            throw Refusal.invalid("A source's name must match " + Fields.NAME + " and not be '" + MANUAL + "'.");
        }
    }

    /** By name, with the manual one first. */
    public List<SourceInfo> list() {
        return table.list();
    }

    /** All at once: a check sees the old rules or the new ones. If the feed is refused, the old ones stay. */
    public SourceInfo replace(String name, Feed feed, String version) {
        checkName(name);
        long now = clock.millis();
        return new SourceInfo(
                name, changes.replace(name, feed, version, now), Instant.ofEpochMilli(now), null, version);
    }

    /** Notes that the feed was found unchanged. */
    public void noteCurrent(String name) {
        changes.noteCurrent(name, clock.millis());
    }

    /** Notes a failed refresh and keeps the rules. The source is listed from then on, even if it has none. */
    public void noteFailure(String name, String error) {
        checkName(name);
        changes.noteFailure(name, error);
    }

    public void drop(String name) {
        checkName(name);
        changes.drop(name);
    }
}
