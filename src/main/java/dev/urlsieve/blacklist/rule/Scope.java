package dev.urlsieve.blacklist.rule;

import java.util.Locale;

/** How much a rule covers. Stored rules hold the ordinal. */
public enum Scope {
    /** That host and path. If the rule has a query, a block needs its parameters and an allow exactly those. */
    URL,
    /** That host, at that path or below it. */
    PREFIX,
    /** Any URL on exactly that host. */
    HOST,
    /** That host and all its subdomains. */
    DOMAIN,
    /** Its subdomains only. */
    SUBDOMAINS,
    /** Any URL whose host is an address in the range. */
    RANGE,
    /** Any URL that matches the Adblock pattern. */
    PATTERN,
    /** Any URL that matches the regular expression, or whose host does. */
    REGEX;

    public boolean isPattern() {
        return this == PATTERN || this == REGEX;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
