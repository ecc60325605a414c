package dev.urlsieve.blacklist.rule;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.blacklist.pattern.AddressRange;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a rule covers.
 *
 * @param pattern always ASCII. For a URL or a prefix it is canonical, with no www. and no closing slash, and its
 *     parameters are sorted
 */
public record Target(Scope scope, String pattern) {
    /** The most labels in a domain rule, and segments in a prefix rule. It keeps matching linear in a URL's length. */
    public static final int MAX_DEPTH = 63;

    /** Stands for any page or subdomain, as no rule is likely to name it. */
    private static final String ANY = "urlsieve-any";

    private static final Pattern FOLDERS = Pattern.compile("\\|\\|[^*^?]*/");

    public static Target page(CanonicalUrl url) {
        String page = url.text(url.hostStartAfterWww(), url.pathEndBeforeSlash());
        List<String> parameters = url.sortedParameters();
        return new Target(Scope.URL, parameters.isEmpty() ? page : page + "?" + String.join("&", parameters));
    }

    /** The pattern as users see it. With the scope, it reads back as this target. */
    public String text() {
        return switch (scope) {
            case URL -> "http://" + pattern;
            case PREFIX -> pattern + "/";
            case HOST, DOMAIN, SUBDOMAINS, RANGE, PATTERN, REGEX -> pattern;
        };
    }

    public boolean coversSubdomains() {
        return scope == Scope.DOMAIN || scope == Scope.SUBDOMAINS;
    }

    /** Segments for a prefix, labels for a domain or its subdomains, 1 for a URL with a query, and otherwise 0. */
    public int depth() {
        return switch (scope) {
            case URL -> pattern.indexOf('?') < 0 ? 0 : 1;
            case HOST, RANGE, PATTERN, REGEX -> 0;
            case PREFIX -> StringUtils.countMatches(pattern, '/');
            case DOMAIN, SUBDOMAINS -> StringUtils.countMatches(pattern, '.') + 1;
        };
    }

    /** A URL that it matches, and that a narrower rule is unlikely to. Null if none is plain to see. */
    @Nullable
    public String example() {
        return switch (scope) {
            case URL -> text();
            case PREFIX, HOST, DOMAIN -> "http://" + pattern + "/" + ANY;
            case SUBDOMAINS -> "http://" + ANY + "." + pattern + "/" + ANY;
            case RANGE -> "http://" + range().middleHost() + "/" + ANY;
            case PATTERN, REGEX -> compile().example(ANY);
        };
    }

    /** For a pattern, the folders that it names below its site, and a half for anything after those. */
    public double patternDepth() {
        Matcher folders = FOLDERS.matcher(pattern);
        return scope == Scope.PATTERN && folders.lookingAt()
                ? StringUtils.countMatches(folders.group(), '/') - (folders.end() == pattern.length() ? 1 : 0.5)
                : 0.5;
    }

    public AddressRange range() {
        try {
            return requireNonNull(AddressRange.parse(pattern));
        } catch (InvalidUrlException e) {
            throw new IllegalStateException("a range that was valid once is valid always", e);
        }
    }

    public UrlPattern compile() {
        try {
            return UrlPattern.compile(pattern, scope == Scope.REGEX);
        } catch (InvalidUrlException e) {
            throw new IllegalStateException("a pattern that was valid once is valid always", e);
        }
    }
}
