package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.net.InternetDomainName;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an entry as people write it: a URL, a folder, a domain, a wildcard or an address. Not thread-safe. */
public final class TargetParser {
    private static final Pattern DEFANGED_SCHEME = Pattern.compile("(?i)^hxxp(?=s?\\[?:)");
    private static final Pattern DEFANGED_SIGN = Pattern.compile("\\[(\\.|:|://)\\]");
    private static final Pattern WORD = Pattern.compile("[A-Za-z][A-Za-z0-9-]*");
    private static final Pattern ADDRESS_RANGE = Pattern.compile("(\\d++\\.){3}\\d++/\\d\\d?");
    private static final Pattern WILDCARD = Pattern.compile("^([a-zA-Z]+://)?\\*?\\.(?![./])");

    /** No registry suffix has more labels, and Guava is slow to say so. */
    private static final int MAX_SUFFIX_LABELS = 4;

    private final CanonicalUrlReader reader = new CanonicalUrlReader();
    private final boolean force;

    /** With {@code force}, a rule may cover a whole registry suffix such as co.uk. */
    public TargetParser(boolean force) {
        this.force = force;
    }

    /** Takes UTF-8. With no {@code scope}, the entry's form decides it. */
    public Target parse(byte[] text, int from, int to, @Nullable Scope scope) throws InvalidUrlException {
        // One character for each byte, so that the URL parser still sees bytes that aren't UTF-8.
        String entry = refanged(new String(text, from, to - from, ISO_8859_1).trim());
        if (entry.indexOf('\t') >= 0 || entry.indexOf('\n') >= 0 || entry.indexOf('\r') >= 0) {
            throw new InvalidUrlException("there is a tab or a line break inside the entry");
        }
        Matcher wildcard = entry.startsWith(".") || entry.contains("*.") ? WILDCARD.matcher(entry) : null;
        boolean isWildcard = wildcard != null && wildcard.find();
        if (wildcard != null && isWildcard) {
            entry = entry.substring(wildcard.end());
        }
        boolean allowBareWord = isWildcard || force || scope == Scope.DOMAIN || scope == Scope.SUBDOMAINS;
        if (!allowBareWord && entry.indexOf('.') < 0 && WORD.matcher(entry).matches()) {
            throw new InvalidUrlException(
                    "a bare word is no host name; to cover a whole suffix such as com, send force=true");
        }
        CanonicalUrl url = reader.readEntry(entry.getBytes(ISO_8859_1), allowBareWord);
        String host = url.host();
        checkHost(host);
        if (!url.hadScheme() && url.hadPath() && ADDRESS_RANGE.matcher(entry).matches()) {
            throw new InvalidUrlException("a range of addresses is not supported");
        }
        if (isWildcard && !url.pathAndQuery().equals("/") && !url.pathAndQuery().equals("/*")) {
            throw new InvalidUrlException("a rule for a wildcard host can't have a path");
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

    public static boolean isInName(int c) {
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
                throw new InvalidUrlException("this looks like a table's row, but no column is named url or domain");
            }
            if (c == '*' || (c == '.' && at == 0)) {
                throw new InvalidUrlException("a host may have a wildcard only at its start, as in *.example.com");
            }
            if (!isInName(c)) {
                throw new InvalidUrlException("a host name can't hold '" + c + "'");
            }
        }
    }

    private static String refanged(String entry) {
        String withSigns =
                entry.indexOf('[') < 0 ? entry : DEFANGED_SIGN.matcher(entry).replaceAll("$1");
        return withSigns.regionMatches(true, 0, "hxxp", 0, 4)
                ? DEFANGED_SCHEME.matcher(withSigns).replaceFirst("http")
                : withSigns;
    }

    private static Scope usualScope(CanonicalUrl url) {
        if (url.hadScheme() || url.hasQuery()) {
            return Scope.URL;
        }
        return url.hadPath() ? Scope.PREFIX : Scope.DOMAIN;
    }

    private static Target target(CanonicalUrl url, String host, Scope scope) throws InvalidUrlException {
        return switch (scope) {
            case URL -> new Target(scope, host + url.pathAndQuery());
            case PREFIX -> new Target(scope, host + folder(url));
            case HOST -> new Target(scope, host);
            case DOMAIN -> new Target(url.isAddress() ? Scope.HOST : scope, host);
            case SUBDOMAINS -> {
                if (url.isAddress()) {
                    throw new InvalidUrlException("an IP address has no subdomains");
                }
                yield new Target(scope, host);
            }
        };
    }

    private static String folder(CanonicalUrl url) throws InvalidUrlException {
        if (url.hasQuery()) {
            throw new InvalidUrlException("a prefix rule can't have a query");
        }
        String path = url.pathAndQuery();
        int end = path.length() - (path.endsWith("/*") ? 2 : path.endsWith("/") ? 1 : 0);
        return path.substring(0, end);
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
