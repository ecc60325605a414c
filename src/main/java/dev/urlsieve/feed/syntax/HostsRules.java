package dev.urlsieve.feed.syntax;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.url.InvalidUrlException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The lines of a hosts file: an address, then names. */
final class HostsRules implements LineSyntax {
    private static final Set<String> USUAL_NULL_ADDRESSES = Set.of("0.0.0.0", "127.0.0.1", "::", "0");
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
    private static final Pattern DOTTED_NAME = Pattern.compile("[\\w-]++(\\.[\\w-]++)++(?<!\\d)");

    private final TargetParser targets;
    private final Scope scope;
    private final RuleSink sink;

    /** Elsewhere, an address with a word after it is more likely an entry with a note. */
    private boolean isHostsFile;

    HostsRules(TargetParser targets, Scope scope, RuleSink sink) {
        this.targets = targets;
        this.scope = scope;
        this.sink = sink;
    }

    /** Whether the address leads nowhere, so that to give it to a name is to block that. */
    static boolean isNullAddress(String text) {
        if (USUAL_NULL_ADDRESSES.contains(text)) {
            return true;
        }
        InetAddress address = isAddress(text) ? InetAddresses.forString(withoutZone(text)) : null;
        return address != null && (address.isAnyLocalAddress() || address.isLoopbackAddress());
    }

    @Override
    public boolean claims(Line line) {
        List<String> words = line.words();
        if (words.size() == 1) {
            return line.hasComment() && isNullAddress(words.get(0));
        }
        // "0" is also a row's number, so a URL after it makes no hosts line.
        if (isNullAddress(words.get(0))) {
            return !words.get(0).equals("0")
                    || DOTTED_NAME.matcher(words.get(1)).matches()
                    || isHostsFile;
        }
        return isAddress(words.get(0))
                && (isHostsFile
                        || PREAMBLE.contains(words.get(1))
                        || DOTTED_NAME.matcher(words.get(1)).matches());
    }

    @Override
    public void read(Line line) throws InvalidUrlException {
        isHostsFile = true;
        boolean blocks = isNullAddress(line.words().get(0));
        String[] words = StringUtils.split(StringUtils.substringBefore(line.text(), '#'), " \t");
        if (words.length == 1) {
            throw new InvalidUrlException("the hosts line has no name before its comment");
        }
        LineSyntax.forEachName(Arrays.asList(words).subList(1, words.length), name -> {
            if (!PREAMBLE.contains(Ascii.toLowerCase(name))) {
                if (!blocks) {
                    throw new InvalidUrlException("a hosts line with a routable address blocks nothing");
                }
                sink.add(targets.name(name, scope), Tier.BLOCK);
            }
        });
    }

    private static boolean isAddress(String text) {
        return InetAddresses.isInetAddress(withoutZone(text));
    }

    private static String withoutZone(String text) {
        return StringUtils.substringBefore(text, '%');
    }
}
