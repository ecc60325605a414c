package dev.urlsieve.feed;

import com.google.common.net.InetAddresses;
import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.InvalidUrlException;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Set;

/** The lines of a hosts file: an address, then names. */
final class HostsRules {
    private static final Set<String> PREAMBLE = Set.of(
            "0.0.0.0",
            "broadcasthost",
            "local",
            "localhost",
            "localhost.localdomain",
            "localhost4",
            "localhost4.localdomain4",
            "localhost6",
            "localhost6.localdomain6",
            "ip6-allhosts",
            "ip6-allnodes",
            "ip6-allrouters",
            "ip6-localhost",
            "ip6-localnet",
            "ip6-loopback",
            "ip6-mcastprefix");

    private final EntryParser entries;
    private final RuleSink sink;

    HostsRules(EntryParser entries, RuleSink sink) {
        this.entries = entries;
        this.sink = sink;
    }

    static boolean isAddress(byte[] text, int from, int to) {
        return isUsualNullAddress(text, from, to) || InetAddresses.isInetAddress(withoutZone(text, from, to));
    }

    /** Whether the address leads nowhere, so that to give it to a name is to block that. */
    static boolean isNullAddress(byte[] text, int from, int to) {
        if (isUsualNullAddress(text, from, to)) {
            return true;
        }
        if (!isAddress(text, from, to)) {
            return false;
        }
        InetAddress address = InetAddresses.forString(withoutZone(text, from, to));
        return address.isAnyLocalAddress() || address.isLoopbackAddress();
    }

    /** A bad name doesn't keep the line's other names from blocking. */
    void read(byte[] text, int from, int addressEnd, int to) throws InvalidUrlException {
        boolean blocks = isNullAddress(text, from, addressEnd);
        int end = ByteScan.indexOf(text, addressEnd, to, '#');
        InvalidUrlException failure = null;
        int name = Text.skipSpace(text, addressEnd, end);
        while (name < end) {
            int nameEnd = Text.wordEnd(text, name, end);
            if (!isPreamble(text, name, nameEnd)) {
                if (!blocks) {
                    throw new InvalidUrlException("a hosts line with a routable address blocks nothing");
                }
                try {
                    sink.add(entries.name(text, name, nameEnd, Scope.HOST), Action.BLOCK, false);
                } catch (InvalidUrlException e) {
                    failure = e;
                }
            }
            name = Text.skipSpace(text, nameEnd, end);
        }
        if (failure != null) {
            throw failure;
        }
    }

    private static boolean isUsualNullAddress(byte[] text, int from, int to) {
        return Text.is(text, from, to, "0.0.0.0")
                || Text.is(text, from, to, "127.0.0.1")
                || Text.is(text, from, to, "::")
                || Text.is(text, from, to, "0");
    }

    private static String withoutZone(byte[] text, int from, int to) {
        return Text.raw(text, from, ByteScan.indexOf(text, from, to, '%'));
    }

    private static boolean isPreamble(byte[] text, int from, int to) {
        return "0bBiIlL".indexOf(text[from]) >= 0
                && PREAMBLE.contains(Text.raw(text, from, to).toLowerCase(Locale.ROOT));
    }
}
