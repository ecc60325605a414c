package dev.urlsieve.feed.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.urlsieve.blacklist.pattern.AddressRange;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.blacklist.rule.AdblockRule;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns one list's lines and entries into rules. Each line is judged by itself, so a list may mix formats. Text has
 * one character for each byte, and an exception says why it is skipped.
 */
public final class RuleSyntax {
    /** What only a regular expression would hold between two slashes. */
    private static final CharMatcher IN_REGEX = CharMatcher.anyOf("\\^$[(|+?{");

    private static final Pattern PIHOLE_OPTION = Pattern.compile(";(querytype=|invert$|reply=)");

    private static final Pattern FOLDER = Pattern.compile("^[\\w.-]++/.*[^\\d./\\s]");

    private final TargetParser targets;
    private final @Nullable Scope scope;
    private final RuleSink sink;
    private final AdblockRules adblock;
    private final HostsRules hosts;
    private final ZoneRules zone;
    private final List<LineSyntax> syntaxes;
    private boolean isListOfFolders;
    private boolean skippedABlock;
    private long scoped;
    private long withOwnScope;

    /**
     * @param force whether a rule may cover a whole registry suffix, or a vast range
     * @param scope replaces that of plain entries and of a hosts file's names
     */
    public RuleSyntax(boolean force, @Nullable Scope scope, RuleSink sink) {
        this.scope = scope;
        this.sink = sink;
        targets = new TargetParser(force);
        adblock = new AdblockRules(targets, sink);
        hosts = new HostsRules(targets, requireNonNullElse(scope, Scope.HOST), sink);
        zone = new ZoneRules(targets, sink);
        syntaxes = List.of(zone, hosts, new DnsmasqRules(targets, sink), new LocalZoneRules(targets, sink), adblock);
    }

    public void preview(List<String> firstLines) {
        adblock.preview(firstLines);
        isListOfFolders = 2 * firstLines.stream().filter(FOLDER.asPredicate()).count() > firstLines.size();
    }

    public boolean isStatement(String line) {
        return AdblockRules.isHeader(line.trim()) || syntaxOf(Line.of(line)) != null;
    }

    /** Returns false for a line that is neither a comment nor a statement, and so is an entry. */
    public boolean readLine(String whole) throws InvalidUrlException {
        if (scope == Scope.REGEX) {
            return false;
        }
        Line line = Line.of(whole);
        String text = line.text();
        if (text.startsWith("!")
                || text.startsWith(";")
                || (text.startsWith("#") && !AdblockRules.isCosmetic(text))
                || line.words().get(0).equals("//")
                || AdblockRules.isHeader(text)) {
            return true;
        }
        LineSyntax syntax = syntaxOf(line);
        if (syntax != null) {
            read(syntax, line);
        }
        return syntax != null;
    }

    /** A plain entry gets that tier, where a pattern has its own. */
    public void readEntry(String entry, Tier tier) throws InvalidUrlException {
        if (scope == Scope.REGEX) {
            if (PIHOLE_OPTION.matcher(entry).find()) {
                throw new InvalidUrlException("Pi-hole's options after a ; are for DNS queries, and not for URLs");
            }
        } else if (tier == Tier.BLOCK && (scope == Scope.PATTERN || isPattern(entry))) {
            read(adblock, Line.of(entry));
            return;
        } else if (!entry.contains("://") && isPartOfUrl(entry)) {
            throw new InvalidUrlException("this is a part of a URL, which only an Adblock list or scope=pattern takes");
        }
        // Among folders, 192.0.2.17/23 is one more of them, and not the network around that address.
        boolean isFolder = scope == null && isListOfFolders && AddressRange.isUnaligned(entry);
        sink.add(targets.parse(entry.getBytes(ISO_8859_1), 0, entry.length(), isFolder ? Scope.PREFIX : scope), tier);
        scoped++;
    }

    public void finish() {
        if (zone.isInsideRecord()) {
            throw Refusal.invalid("The zone file is cut off: the bracket of its SOA record is never closed.");
        }
    }

    /** The lines that took the scope that was given. */
    public long scoped() {
        return scoped;
    }

    /** The lines whose syntax has a scope of its own. */
    public long withOwnScope() {
        return withOwnScope;
    }

    /** Whether a line that was meant to block, though not in a way that we can, was skipped. */
    public boolean skippedABlock() {
        return skippedABlock;
    }

    private void read(LineSyntax syntax, Line line) throws InvalidUrlException {
        try {
            syntax.read(line);
        } catch (InvalidUrlException e) {
            skippedABlock |= !line.startsWith("@@") && !AdblockRules.isCosmetic(line.text());
            throw e;
        }
        if (syntax == hosts || (syntax == adblock && scope == Scope.PATTERN)) {
            scoped++;
        } else {
            withOwnScope++;
        }
    }

    private @Nullable LineSyntax syntaxOf(Line line) {
        for (LineSyntax syntax : syntaxes) {
            if (syntax.claims(line)) {
                return syntax;
            }
        }
        return null;
    }

    /** Real URLs hold ^ and $ too, but not as Adblock puts them. */
    private boolean isPattern(String entry) {
        if (entry.indexOf(' ') >= 0) {
            return false;
        }
        return AdblockRules.isAnchored(entry)
                || (entry.endsWith("^") && !isListOfFolders)
                || entry.contains("^$")
                || (UrlPattern.isBetweenSlashes(entry) && IN_REGEX.matchesAnyOf(entry))
                || (adblock.isAmongThem()
                        && (entry.indexOf("://") < 1 && (isPartOfUrl(entry) || hasAdblockSign(entry))));
    }

    private static boolean hasAdblockSign(String entry) {
        String inner = StringUtils.substring(
                entry, entry.startsWith("*.") ? 2 : 0, entry.endsWith("/*") ? -2 : entry.length());
        return StringUtils.containsAny(inner, '*', '^', '|')
                || AdblockRule.hasOptions(entry)
                || entry.startsWith("://");
    }

    /** It begins or ends as no host does. */
    private static boolean isPartOfUrl(String entry) {
        boolean isHostAlone = entry.indexOf('/') < 0;
        return StringUtils.startsWithAny(entry, "-", "&", "?", "=")
                || (entry.startsWith("/") && !entry.startsWith("//"))
                || (entry.startsWith(".") && entry.endsWith("."))
                || entry.contains("/*/")
                || (isHostAlone && StringUtils.endsWithAny(entry, "-", "_"));
    }
}
