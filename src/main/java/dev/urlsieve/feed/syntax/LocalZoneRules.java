package dev.urlsieve.feed.syntax;

import com.google.common.base.Ascii;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The zones that unbound's and BIND's settings answer for themselves, and so keep from resolving. */
final class LocalZoneRules implements LineSyntax {
    private static final Set<String> BLOCKING = Set.of(
            "always_deny",
            "always_nodata",
            "always_null",
            "always_nxdomain",
            "always_refuse",
            "deny",
            "inform_deny",
            "inform_redirect",
            "redirect",
            "refuse",
            "static");
    private static final Set<String> PASSING =
            Set.of("always_transparent", "inform", "nodefault", "transparent", "typetransparent");
    private static final Pattern BIND_ZONE = Pattern.compile("(?i)zone\\s++\"([^\"]*+)\".*");
    private static final Pattern NOT_LOCAL = Pattern.compile("(?i)type\\s++(forward|slave|secondary|stub|hint|mirror)");
    private static final Pattern INSIDE_BIND_ZONE = Pattern.compile("(?i)[{}].*|[a-z-]++\\s.*;");

    private final TargetParser targets;
    private final RuleSink sink;

    /** The last zone that blocks. What follows it can show that it doesn't. */
    private @Nullable Target zone;

    private boolean isBind;

    LocalZoneRules(TargetParser targets, RuleSink sink) {
        this.targets = targets;
        this.sink = sink;
    }

    @Override
    public boolean claims(Line line) {
        return line.startsWith("local-zone:")
                || line.startsWith("local-data:")
                || line.text().equals("server:")
                || (line.startsWith("zone") && BIND_ZONE.matcher(line.text()).matches())
                || (isBind && INSIDE_BIND_ZONE.matcher(line.text()).matches());
    }

    @Override
    public void read(Line line) throws InvalidUrlException {
        List<String> words =
                List.of(StringUtils.split(Ascii.toLowerCase(StringUtils.substringAfter(line.text(), ':')), " \t\"'"));
        if (line.startsWith("local-zone:")) {
            readLocalZone(words);
        } else if (line.startsWith("local-data:")) {
            readLocalData(words);
        } else {
            readBind(line.text());
        }
    }

    private void readLocalZone(List<String> words) throws InvalidUrlException {
        zone = null;
        String type = words.size() == 2 ? words.get(1) : "";
        if (BLOCKING.contains(type)) {
            block(words.get(0));
        } else if (PASSING.contains(type)) {
            sink.add(targets.name(words.get(0), Scope.DOMAIN), Tier.PASSTHRU);
        } else {
            throw new InvalidUrlException("a local-zone needs a name, and a type that blocks or passes");
        }
    }

    private void readLocalData(List<String> words) throws InvalidUrlException {
        if (words.size() < 3) {
            throw new InvalidUrlException("local-data needs a name, a type and an address");
        }
        Target host = targets.name(words.get(0), Scope.HOST);
        boolean isOfZone = zone != null && zone.pattern().equals(host.pattern());
        if (!HostsRules.isNullAddress(words.get(words.size() - 1))) {
            throw blocksNothing(isOfZone);
        }
        if (!isOfZone) {
            sink.add(host, Tier.BLOCK);
        }
    }

    private void readBind(String text) throws InvalidUrlException {
        Matcher start = BIND_ZONE.matcher(text);
        boolean isStart = start.matches();
        if (isStart) {
            isBind = true;
            zone = null;
        }
        if (NOT_LOCAL.matcher(text).find()) {
            throw blocksNothing(true);
        }
        if (isStart) {
            block(start.group(1));
        }
    }

    private void block(String name) throws InvalidUrlException {
        Target target = targets.name(name, Scope.DOMAIN);
        zone = target;
        sink.add(target, Tier.BLOCK);
    }

    private InvalidUrlException blocksNothing(boolean isOfZone) {
        if (isOfZone && zone != null) {
            sink.cancel(zone, Tier.BLOCK);
        }
        return new InvalidUrlException("a zone or a record that leads to a real server or address blocks nothing");
    }
}
