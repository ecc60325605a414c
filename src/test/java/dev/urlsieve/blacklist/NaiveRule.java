package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.testing.Globs;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A rule as the docs describe it, matched the slow and obvious way. */
record NaiveRule(Scope scope, String entry, Tier tier, String source) {
    boolean blocks() {
        return tier.action == Action.BLOCK;
    }

    boolean matches(URI url) {
        String host = url.getHost();
        return switch (scope) {
            case URL ->
                page(url).equals(page(uri()))
                        && ((blocks() || parameters(uri()).isEmpty())
                                ? parameters(url).containsAll(parameters(uri()))
                                : parameters(url).equals(parameters(uri())));
            case PREFIX -> (page(url) + "/").startsWith(page(uri()) + "/");
            case HOST -> host.equals(entry);
            case DOMAIN -> host.equals(entry) || host.endsWith("." + entry);
            case SUBDOMAINS -> host.endsWith("." + entry);
            case RANGE ->
                host.startsWith("192.") && lastByte(host) >= firstOfRange() && lastByte(host) <= lastByte(entry);
            case PATTERN -> spellings(url).anyMatch(Globs.asRegex(entry).asPredicate());
            case REGEX ->
                Stream.concat(Stream.of(host), spellings(url))
                        .anyMatch(Pattern.compile(entry).asPredicate());
        };
    }

    boolean isForSite(URI url) {
        return switch (scope) {
            case URL -> false;
            case PREFIX -> !page(uri()).contains("/");
            case PATTERN, REGEX -> matches(URI.create("https://" + url.getHost() + "/"));
            default -> true;
        };
    }

    double specificity(URI url) {
        int labels = StringUtils.countMatches(entry, '.');
        return (isForSite(url) ? 0 : 1_000)
                + switch (scope) {
                    case PATTERN, REGEX -> isForSite(url) ? 0 : 200.5;
                    case RANGE -> 100 - (lastByte(entry) - firstOfRange());
                    case DOMAIN -> 100 + labels;
                    case SUBDOMAINS -> 100.5 + labels;
                    case PREFIX -> 200 + StringUtils.countMatches(page(uri()), '/');
                    case HOST -> 300;
                    case URL -> 300 + parameters(uri()).size();
                };
    }

    /** The same for spellings of one rule. Importance makes no second manual rule. */
    List<Object> identity() {
        Object covered = scope == Scope.URL || scope == Scope.PREFIX ? List.of(page(uri()), parameters(uri())) : entry;
        return List.of(scope, covered, source.equals("manual") ? tier.action : tier, source);
    }

    RuleOptions options() {
        return RuleOptions.of(Map.of(
                "scope", scope.toString(), "action", tier.action.toString(), "important", "" + tier.isImportant()));
    }

    private static Stream<String> spellings(URI url) {
        return Stream.of(url.toString(), URLDecoder.decode(url.toString(), UTF_8));
    }

    private URI uri() {
        return URI.create(entry);
    }

    private int firstOfRange() {
        return lastByte(StringUtils.substringBefore(entry, '-'));
    }

    private static int lastByte(String address) {
        return Integer.parseInt(StringUtils.substringAfterLast(address, '.'));
    }

    private static String page(URI url) {
        return url.getHost().replaceFirst("^(www\\.)+(?=.*\\.)", "") + StringUtils.stripEnd(url.getPath(), "/");
    }

    private static Set<String> parameters(URI url) {
        return url.getQuery() == null ? Set.of() : Set.copyOf(Splitter.on('&').splitToList(url.getQuery()));
    }
}
