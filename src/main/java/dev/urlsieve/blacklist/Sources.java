package dev.urlsieve.blacklist;

import dev.urlsieve.blacklist.command.RuleChanges;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.blacklist.source.SourceTable;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A blacklist's named sets of rules. Every change is durable when it returns, or is refused. */
public record Sources(SourceTable table, RuleChanges changes, InstantSource clock) {

    public static void checkName(String name) {
        if (!Fields.NAME.matcher(name).matches() || name.equals(SourceInfo.MANUAL)) {
            throw Refusal.invalid(
                    "A source's name must match " + Fields.NAME + " and not be '" + SourceInfo.MANUAL + "'.");
        }
    }

    /** By name, with the manual one first. */
    public List<SourceInfo> list() {
        return table.list();
    }

    public Optional<SourceInfo> find(String name) {
        return table.find(name);
    }

    /** Runs it now, and again whenever a source or a subscription comes, changes or goes. Watchers run in order. */
    public void watch(Runnable watcher) {
        table.watch(watcher);
    }

    public void stopWatchers() {
        table.stopWatchers();
    }

    /** By source, the stored settings of each. */
    public Map<String, String> subscriptions() {
        return table.subscriptions();
    }

    /** Keeps the blacklist from calling a URL clean until this source has been loaded once. It isn't stored. */
    public void require(String name) {
        table.require(name);
    }

    /** The required sources that have never been loaded. */
    public List<String> awaited() {
        return table.awaited();
    }

    /**
     * All at once: a check sees the old rules or the new ones. If the feed is refused, the old ones stay.
     *
     *
     * @return the number of rules
     */
    public long replace(String name, Feed feed, Loading loading) {
        checkName(name);
        return changes.replace(name, feed, loading, clock.millis());
    }

    public void rollBack(String name, boolean pauses) {
        checkName(name);
        changes.rollBack(name, pauses);
    }

    public void setPaused(String name, boolean paused) {
        checkName(name);
        changes.setPaused(name, paused);
    }

    public void unsubscribe(String name) {
        checkName(name);
        changes.unsubscribe(name);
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
