package dev.urlsieve.blacklist.rule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.net.InternetDomainName;
import dev.urlsieve.blacklist.pattern.AddressRange;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.Defanged;
import dev.urlsieve.url.InvalidUrlException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads an entry as people write it: a URL, a folder, a domain, a wildcard, an address, a range or a pattern. Not
 * thread-safe.
 */
public final class TargetParser {
    private static final Pattern WORD = Pattern.compile("[A-Za-z][A-Za-z0-9-]*");
    private static final Pattern WILDCARD = Pattern.compile("^([a-zA-Z]+://)?\\*?\\.(?![./])");

    /** A browser reads 1.5 as 1.0.0.5, but in a list it is a version number or the start of a network. */
    private static final Pattern SHORT_ADDRESS = Pattern.compile("\\d++(\\.\\d++){0,2}\\.?");

    /** No registry suffix has more labels, and Guava is slow to say so. */
    private static final int MAX_SUFFIX_LABELS = 4;

    private final CanonicalUrlReader reader = new CanonicalUrlReader();
    private final boolean force;

    /** With {@code force}, a rule may cover a whole registry suffix such as co.uk, or a vast range. */
    public TargetParser(boolean force) {
        this.force = force;
    }

    /** Takes UTF-8. With no {@code scope}, the entry's form decides it. */
    public Target parse(byte[] text, int from, int to, @Nullable Scope scope) throws InvalidUrlException {
        if (scope == Scope.REGEX) {
            return pattern(scope, new String(text, from, to - from, ISO_8859_1).trim());
        }
        if (scope == Scope.PATTERN || (scope == null && from < to && text[from] == '|')) {
            return AdblockRule.parse(new String(text, from, to - from, ISO_8859_1).trim(), this)
                    .asEntry();
        }
        // One character for each byte, so that the URL parser still sees bytes that aren't UTF-8.
        String entry = Defanged.restore(text, from, to);
        Target range = scope == Scope.URL || scope == Scope.PREFIX ? null : range(entry);
        return range == null ? location(entry, scope) : range;
    }

    /** A host name or an address, and nothing else. A leading {@code *.} means the name's subdomains. */
    public Target name(String name, Scope scope) throws InvalidUrlException {
        boolean isWildcard = name.startsWith("*.");
        for (int at = isWildcard ? 2 : 0; at < name.length(); at++) {
            if (name.charAt(at) < 0x80 && !isInName(name.charAt(at))) {
                throw new InvalidUrlException("the name is not a host name");
            }
        }
        return location(name, isWildcard ? Scope.SUBDOMAINS : scope);
    }

    Target pattern(Scope scope, String text) throws InvalidUrlException {
        if (!StringUtils.isAsciiPrintable(text)) {
            throw new InvalidUrlException(
                    "a regular expression must be ASCII, as URLs are: use xn-- names and percent escapes");
        }
        if (UrlPattern.compile(text, scope == Scope.REGEX).matchesEverything()) {
            throw new InvalidUrlException("the pattern matches every URL");
        }
        return new Target(scope, text);
    }

    @Nullable
    Target range(String entry) throws InvalidUrlException {
        boolean mightBeRange = !entry.isEmpty()
                && Character.digit(entry.charAt(entry.length() - 1), 16) >= 0
                && (Character.isDigit(entry.charAt(0)) || entry.indexOf(':') != entry.lastIndexOf(':'));
        AddressRange range = mightBeRange ? AddressRange.parse(entry) : null;
        if (range != null && range.isVast() && !force) {
            throw new InvalidUrlException("the range is wider than /3, or /16 for IPv6; send force=true to mean that");
        }
        return range == null ? null : new Target(Scope.RANGE, range.toString());
    }

    private Target location(String written, @Nullable Scope scope) throws InvalidUrlException {
        Matcher wildcard = written.startsWith(".") || written.contains("*.") ? WILDCARD.matcher(written) : null;
        boolean isWildcard = wildcard != null && wildcard.find();
        String entry = wildcard != null && isWildcard ? written.substring(wildcard.end()) : written;
        boolean allowBareWord = isWildcard || force || scope == Scope.DOMAIN || scope == Scope.SUBDOMAINS;
        if (!allowBareWord && entry.indexOf('.') < 0 && WORD.matcher(entry).matches()) {
            throw new InvalidUrlException(
                    "a bare word is no host name; to cover a whole suffix such as com, send force=true");
        }
        CanonicalUrl url = reader.readEntry(entry.getBytes(ISO_8859_1), allowBareWord);
        if (entry.indexOf('\t') >= 0 || entry.indexOf('\n') >= 0 || entry.indexOf('\r') >= 0) {
            throw new InvalidUrlException("there is a tab or a line break inside the entry");
        }
        String host = url.host();
        checkHost(host);
        if (isWildcard && !url.pathAndQuery().equals("/") && !url.pathAndQuery().equals("/*")) {
            throw new InvalidUrlException("a rule for a wildcard host can't have a path");
        }
        if (isWildcard && scope != null && scope != Scope.DOMAIN && scope != Scope.SUBDOMAINS) {
            throw new InvalidUrlException("a wildcard host needs the scope domain or subdomains");
        }
        if (!url.hadScheme() && url.isAddress() && SHORT_ADDRESS.matcher(entry).matches()) {
            throw new InvalidUrlException("an IPv4 address needs all four of its numbers");
        }
        Target target = target(url, host, scope != null ? scope : isWildcard ? Scope.DOMAIN : usualScope(url));
        if (target.depth() > Target.MAX_DEPTH) {
            throw new InvalidUrlException("a rule can have at most " + Target.MAX_DEPTH + " labels or path segments");
        }
        if (!force && coversRegistrySuffix(target)) {
            throw new InvalidUrlException(
                    "the rule would cover the whole suffix '" + host + "'; send force=true to mean that");
        }
        return target;
    }

    private static boolean isInName(int c) {
        return (c >= 'a' && c <= 'z')
                || c == '.'
                || (c >= '0' && c <= '9')
                || c == '-'
                || c == '_'
                || (c >= 'A' && c <= 'Z');
    }

    /** A browser takes even {@code a.example,malware} for a host, but such a rule would block nothing. */
    private static void checkHost(String host) throws InvalidUrlException {
        for (int at = 0; at < host.length() && host.charAt(0) != '['; at++) {
            char c = host.charAt(at);
            if (c == ',' || c == ';') {
                throw new InvalidUrlException("this looks like a table's row, and not one entry");
            }
            if (c == '*' || (c == '.' && at == 0)) {
                throw new InvalidUrlException("a host may have a wildcard only at its start, as in *.example.com");
            }
            if (!isInName(c)) {
                throw new InvalidUrlException("a host name can't hold '" + c + "'");
            }
        }
    }

    private static Scope usualScope(CanonicalUrl url) {
        if (url.hasQuery()) {
            return Scope.URL;
        }
        if (!url.hadScheme()) {
            return url.hadPath() ? Scope.PREFIX : Scope.DOMAIN;
        }
        // A fragment can name one page of a site that routes by it.
        return folderEnd(url) < url.end() && !url.hadFragment() ? Scope.PREFIX : Scope.URL;
    }

    private static Target target(CanonicalUrl url, String host, Scope scope) throws InvalidUrlException {
        return switch (scope) {
            case URL -> Target.page(url);
            case PREFIX -> {
                if (url.hasQuery()) {
                    throw new InvalidUrlException("a prefix rule can't have a query");
                }
                yield new Target(scope, url.text(url.hostStartAfterWww(), folderEnd(url)));
            }
            case HOST -> new Target(scope, host);
            case DOMAIN -> new Target(url.isAddress() ? Scope.HOST : scope, host);
            case SUBDOMAINS -> {
                if (url.isAddress()) {
                    throw new InvalidUrlException("an IP address has no subdomains");
                }
                yield new Target(scope, host);
            }
            case RANGE, PATTERN, REGEX ->
                throw new InvalidUrlException("a range is written as 192.0.2.0/24 or 192.0.2.1-192.0.2.9");
        };
    }

    /** Where the path ends without a closing "/" or "/*". */
    private static int folderEnd(CanonicalUrl url) {
        byte[] text = url.bytes();
        int end = url.queryStart();
        return text[end - 1] == '/' ? end - 1 : text[end - 1] == '*' && text[end - 2] == '/' ? end - 2 : end;
    }

    private static boolean coversRegistrySuffix(Target target) {
        if (!target.coversSubdomains()) {
            return false;
        }
        int labels = target.depth();
        if (labels == 1 || labels > MAX_SUFFIX_LABELS) {
            return labels == 1;
        }
        try {
            return InternetDomainName.from(target.pattern()).isRegistrySuffix();
        } catch (IllegalArgumentException notAValidName) {
            return false;
        }
    }
}
