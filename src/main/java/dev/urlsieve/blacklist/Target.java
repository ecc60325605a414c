package dev.urlsieve.blacklist;

/**
 * What a rule covers.
 *
 * @param pattern host, path and query in canonical form, as far as the scope takes them; always ASCII
 */
public record Target(Scope scope, String pattern) {
    /** The most labels in a domain rule, and segments in a prefix rule. It keeps matching linear in a URL's length. */
    static final int MAX_DEPTH = 63;

    /** The pattern as users see it. With the scope, it reads back as this target. */
    public String text() {
        return switch (scope) {
            case URL -> "http://" + pattern;
            case PREFIX -> pattern + "/";
            case HOST, DOMAIN, SUBDOMAINS -> pattern;
        };
    }

    boolean coversSubdomains() {
        return scope == Scope.DOMAIN || scope == Scope.SUBDOMAINS;
    }

    /** Segments for a prefix, labels for a domain or its subdomains, 1 for a URL with a query, and otherwise 0. */
    int depth() {
        return switch (scope) {
            case URL -> pattern.indexOf('?') < 0 ? 0 : 1;
            case HOST -> 0;
            case PREFIX -> count('/');
            case DOMAIN, SUBDOMAINS -> count('.') + 1;
        };
    }

    private int count(char separator) {
        int count = 0;
        for (int at = pattern.indexOf(separator); at >= 0; at = pattern.indexOf(separator, at + 1)) {
            count++;
        }
        return count;
    }
}
