package dev.urlsieve.blacklist.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import java.math.BigInteger;
import java.util.Comparator;
import org.apache.commons.lang3.StringUtils;

/**
 * A rule that would match a URL, if a source had it.
 *
 * @param subject the URL's number in its group
 * @param hash any that is the same for the same scope and pattern
 */
@SuppressWarnings("ArrayRecordComponent") // Hits are never compared.
public record Hit(int subject, Scope scope, byte[] pattern, long hash, Reach reach) {
    public enum Reach {
        /** It covers a site, or several. */
        SITE,
        /** It covers a page or a folder. */
        PAGE,
        /** A page whose query has only some of the URL's parameters, which is enough for a block alone. */
        PART_OF_QUERY
    }

    /** Most specific last. Any page or folder is more specific than any site. */
    public static final Comparator<Hit> BY_SPECIFICITY = Comparator.<Hit, Boolean>comparing(
                    hit -> hit.reach != Reach.SITE)
            .thenComparingInt(Hit::level)
            .thenComparingDouble(Hit::narrowness);

    static Hit of(int subject, Scope scope, String pattern, Reach reach) {
        long hash = pattern.hashCode() * 0x9E3779B97F4A7C15L;
        return new Hit(subject, scope, pattern.getBytes(ISO_8859_1), hash, reach);
    }

    private int level() {
        return switch (scope) {
            case PATTERN, REGEX -> reach == Reach.SITE ? 0 : 2;
            case DOMAIN, SUBDOMAINS -> 1;
            case RANGE -> target().range().size().equals(BigInteger.ONE) ? 3 : 1;
            // At the root, a prefix covers a host and its www.
            case PREFIX -> 2;
            case HOST, URL -> 3;
        };
    }

    private double narrowness() {
        Target target = target();
        return switch (scope) {
            case URL ->
                target.depth() + StringUtils.countMatches(StringUtils.substringAfter(target.pattern(), '?'), '&');
            case RANGE -> 1 - target.range().size().doubleValue();
            case SUBDOMAINS -> target.depth() + 0.5;
            case PREFIX, HOST, DOMAIN -> target.depth();
            case PATTERN, REGEX -> reach == Reach.SITE ? 0 : target.patternDepth();
        };
    }

    /** Whether the rule spells out the host or its domain, where a pattern, a range or a whole suffix may match by chance. */
    public boolean namesHost() {
        Target target = target();
        return switch (scope) {
            case PATTERN, REGEX, RANGE -> false;
            case DOMAIN, SUBDOMAINS -> target.depth() > 1;
            case URL, PREFIX, HOST -> true;
        };
    }

    public Target target() {
        return new Target(scope, new String(pattern, ISO_8859_1));
    }
}
