package dev.urlsieve.feed;

import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.InvalidUrlException;

/** The settings of dnsmasq that keep names from resolving. */
final class DnsmasqRules {
    private final EntryParser entries;
    private final RuleSink sink;

    DnsmasqRules(EntryParser entries, RuleSink sink) {
        this.entries = entries;
        this.sink = sink;
    }

    static boolean isRule(byte[] text, int from, int to) {
        return Text.startsWith(text, from, to, "address=/")
                || Text.startsWith(text, from, to, "local=/")
                || Text.startsWith(text, from, to, "server=/");
    }

    /** A bad name doesn't keep the line's other names from blocking. */
    void read(byte[] text, int from, int to) throws InvalidUrlException {
        int slash = ByteScan.indexOf(text, from, to, '/');
        int lastSlash = ByteScan.lastIndexOf(text, from, to, '/');
        if (slash == lastSlash) {
            throw new InvalidUrlException("a dnsmasq rule needs a name between slashes, as in address=/example.com/");
        }
        if (!blocks(text, from, lastSlash + 1, to)) {
            throw new InvalidUrlException("a dnsmasq rule that names a real server or address blocks nothing");
        }
        InvalidUrlException failure = null;
        while (slash < lastSlash) {
            int next = ByteScan.indexOf(text, slash + 1, to, '/');
            try {
                sink.add(entries.nameOrWildcard(text, slash + 1, next, Scope.DOMAIN), Action.BLOCK, false);
            } catch (InvalidUrlException e) {
                failure = e;
            }
            slash = next;
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** After server=, a # means the usual servers, and a loopback address is a real one. */
    private static boolean blocks(byte[] text, int from, int answer, int to) {
        return answer == to
                || (Text.startsWith(text, from, to, "address")
                        && (Text.is(text, answer, to, "#") || HostsRules.isNullAddress(text, answer, to)));
    }
}
