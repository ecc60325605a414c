package dev.urlsieve.feed.syntax;

import com.google.common.base.Splitter;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;

/** The settings of dnsmasq that keep names from resolving, and those that exempt a name from them. */
record DnsmasqRules(TargetParser targets, RuleSink sink) implements LineSyntax {
    @Override
    public boolean claims(Line line) {
        return line.startsWith("address=/") || line.startsWith("local=/") || line.startsWith("server=/");
    }

    @Override
    public void read(Line line) throws InvalidUrlException {
        List<String> fields = Splitter.on('/').splitToList(line.text());
        if (fields.size() < 3) {
            throw new InvalidUrlException("a dnsmasq rule needs a name between slashes, as in address=/example.com/");
        }
        Tier tier = tier(line.startsWith("address"), fields.get(fields.size() - 1));
        LineSyntax.forEachName(
                fields.subList(1, fields.size() - 1), name -> sink.add(targets.name(name, Scope.DOMAIN), tier));
    }

    /** After server=, a # means the usual servers, and a loopback address is a real one. */
    private static Tier tier(boolean isAddress, String answer) throws InvalidUrlException {
        if (answer.isEmpty() || (isAddress && (answer.equals("#") || HostsRules.isNullAddress(answer)))) {
            return Tier.BLOCK;
        }
        if (answer.equals("#")) {
            return Tier.PASSTHRU;
        }
        throw new InvalidUrlException("a dnsmasq rule that names a real server or address blocks nothing");
    }
}
