package dev.urlsieve.blacklist;

import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.regex.Pattern;

/** A blacklist's named sets of rules. Every change is durable when it returns, or is refused. */
public interface Sources {
    /** Holds the rules from add and import. It can't be replaced or dropped. */
    String MANUAL = "manual";

    Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}");

    static void checkName(String name) {
        if (!NAME.matcher(name).matches() || name.equals(MANUAL)) {
            throw Refusal.invalid("A source's name must match " + NAME + " and not be '" + MANUAL + "'.");
        }
    }

    /** By name, with the manual one first. */
    List<SourceInfo> list();

    /** All at once: a check sees the old rules or the new ones. If the feed is refused, the old ones stay. */
    SourceInfo replace(String name, Feed feed, String version);

    /** Notes that the feed was found unchanged. */
    void noteCurrent(String name);

    /** Notes a failed refresh and keeps the rules. The source is listed from then on, even if it has none. */
    void noteFailure(String name, String error);

    void drop(String name);
}
