package dev.urlsieve.blacklist;

import java.util.Locale;

/** How much a rule covers. Stored rules hold the ordinal. */
public enum Scope {
    /** That host and path, and the same query if the rule has one. */
    URL,
    /** That host, at that path or below it. */
    PREFIX,
    /** Any URL on exactly that host. */
    HOST,
    /** That host and all its subdomains. */
    DOMAIN,
    /** Its subdomains only. */
    SUBDOMAINS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
