package dev.urlsieve.feed;

import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.blacklist.Target;
import dev.urlsieve.blacklist.TargetParser;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.InvalidUrlException;
import org.jspecify.annotations.Nullable;

/** Keeps a feed's patterns and table rows from being read as plain entries. */
final class EntryParser {
    static final String INNER_SPACE = "there is white space inside the entry; write a URL's spaces as %20,"
            + " and give a table a column named url or domain";

    private static final String PATTERN = "an Adblock pattern that matches part of a URL is not supported";

    private final TargetParser parser;
    private final @Nullable Scope plainScope;

    EntryParser(boolean force, @Nullable Scope plainScope) {
        parser = new TargetParser(force);
        this.plainScope = plainScope;
    }

    /** A URL, folder, domain, wildcard or address, with no white space around it. */
    Target plain(byte[] text, int from, int to) throws InvalidUrlException {
        if (from == to) {
            throw new InvalidUrlException("the entry is blank");
        }
        if (Text.wordEnd(text, from, to) < to || ByteScan.indexOfEither(text, from, to, '\n', '\r') < to) {
            throw new InvalidUrlException(INNER_SPACE);
        }
        int slash = ByteScan.indexOf(text, from, to, '/');
        if (slash > from + 1 && slash + 1 < to && text[slash - 1] == ':' && text[slash + 1] == '/') {
            checkUrl(text, from, to);
        } else {
            checkSchemeless(text, from, slash, to);
        }
        return parser.parse(text, from, to, plainScope);
    }

    /** A host name or an address, and nothing else. */
    Target name(byte[] text, int from, int to, Scope scope) throws InvalidUrlException {
        for (int at = from; at < to; at++) {
            if (text[at] >= 0 && !TargetParser.isInName(text[at])) {
                throw new InvalidUrlException("'" + Text.excerpt(text, from, to) + "' is not a host name");
            }
        }
        return parser.parse(text, from, to, scope);
    }

    /** The same, except that {@code *.name} means the name's subdomains. */
    Target nameOrWildcard(byte[] text, int from, int to, Scope scope) throws InvalidUrlException {
        return Text.startsWith(text, from, to, "*.")
                ? name(text, from + 2, to, Scope.SUBDOMAINS)
                : name(text, from, to, scope);
    }

    /** Real URLs hold ^ and $ too, but not as Adblock puts them. */
    private static void checkUrl(byte[] text, int from, int to) throws InvalidUrlException {
        int caret = ByteScan.indexOf(text, from, to, '^');
        if (caret == to - 1 || (caret < to && text[caret + 1] == '$')) {
            throw new InvalidUrlException(PATTERN);
        }
    }

    private static void checkSchemeless(byte[] text, int from, int slash, int to) throws InvalidUrlException {
        byte first = text[from];
        byte last = text[to - 1];
        int starsEnd = last == '*' && slash < to && text[to - 2] == '/' ? to - 1 : to;
        if (first == '-'
                || Text.startsWith(text, from, to, "://")
                || (first == '/' && !Text.startsWith(text, from, to, "//"))
                || (first == '.' && last == '.')
                || (slash == to && (last == '-' || last == '_'))
                || ByteScan.indexOfEither(text, from, to, '^', '$') < to
                || ByteScan.indexOf(text, from, to, '|') < to
                || ByteScan.indexOf(text, slash, starsEnd, '*') < starsEnd) {
            throw new InvalidUrlException(PATTERN);
        }
    }
}
