package dev.urlsieve.blacklist.rule;

import com.google.common.base.Ascii;
import com.google.common.net.InternetDomainName;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A network rule of Adblock, uBlock Origin or AdGuard, as it applies to a page that the user opens. One that names a
 * whole host becomes an ordinary rule, which takes no memory of its own.
 *
 * @param cancels whether it is a {@code $badfilter}, which undoes the same rule without that option
 */
public record AdblockRule(Target target, Tier tier, boolean cancels) {
    /** A "$" that is followed by anything else belongs to the URL or the regular expression. */
    private static final Pattern OPTIONS = Pattern.compile("\\$(?=[~a-zA-Z13_][\\w-]*+(?:[,=]|$))");

    private static final String NAME = "((?:\\*\\.)?[\\w\\x80-\\xFF-][\\w\\x80-\\xFF.-]*+)";
    private static final Pattern DOMAIN = Pattern.compile("\\|\\|" + NAME + "(?:\\^\\|?|\\||[/^]\\*?)");
    private static final Pattern HOST = Pattern.compile("(?i)\\|(?:https?://)?" + NAME + "(?:\\^\\|?|\\||/\\*?)");
    private static final Pattern BARE_NAME = Pattern.compile("[a-zA-Z0-9][\\w-]*+(?:\\.[\\w-]++)++(?<=[a-zA-Z0-9])");
    private static final Pattern LEADING_NAME = Pattern.compile("^\\|\\|" + NAME);
    private static final Pattern NAME_ALONE = Pattern.compile("(?:\\|\\|\\*?\\.?|\\*?\\.)([\\w.-]*\\w)[\\^/|*]*+");
    private static final Pattern NOT_A_PAGE = Pattern.compile("(?i)\\|(?!https?:)[a-z]++:");

    /** Takes one character for each byte. The exception says why the rule can't apply. */
    public static AdblockRule parse(String line, TargetParser targets) throws InvalidUrlException {
        boolean isException = line.startsWith("@@");
        String rule = isException ? line.substring(2) : line;
        Matcher dollar = OPTIONS.matcher(rule);
        int end = !UrlPattern.isBetweenSlashes(rule) && dollar.find() ? dollar.start() : rule.length();
        AdblockOptions options = new AdblockOptions(StringUtils.substring(rule, end + 1), isException);
        return new AdblockRule(
                target(rule.substring(0, end), options, targets),
                Tier.of(isException ? Action.ALLOW : Action.BLOCK, options.isImportant),
                options.cancels);
    }

    /** Whether the text has options of a rule's form. */
    public static boolean hasOptions(String line) {
        return OPTIONS.matcher(line).find();
    }

    /** As an item of an add or remove, where the call's options say what the rule does. */
    Target asEntry() throws InvalidUrlException {
        if (tier != Tier.BLOCK || cancels) {
            throw new InvalidUrlException("@@, $important and $badfilter belong in a list; here, send action=allow");
        }
        return target;
    }

    private static Target target(String body, AdblockOptions options, TargetParser targets) throws InvalidUrlException {
        boolean isRegex = UrlPattern.isBetweenSlashes(body);
        List<String> kept = new ArrayList<>();
        if (options.matchesCase) {
            kept.add("match-case");
        }
        if (!options.hosts.isEmpty()) {
            kept.add("to=" + String.join("|", options.hosts));
        }
        if (kept.isEmpty() && !(isRegex && UrlPattern.hasLookahead(body))) {
            Target plain = isRegex
                    ? targets.pattern(Scope.REGEX, body.substring(1, body.length() - 1))
                    : wholeHost(body, targets);
            if (plain != null) {
                return plain;
            }
        }
        Matcher name = NAME_ALONE.matcher(body);
        if (name.matches()
                && options.hosts.stream().allMatch(host -> host.startsWith("~"))
                && isSuffix(name.group(1))) {
            // Refuses it, unless it is forced.
            targets.name(name.group(1), Scope.DOMAIN);
        }
        String text = isRegex ? body : glob(body, options.matchesCase, targets);
        return targets.pattern(Scope.PATTERN, kept.isEmpty() ? text : text + "$" + String.join(",", kept));
    }

    private static @Nullable Target wholeHost(String body, TargetParser targets) throws InvalidUrlException {
        Matcher domain = DOMAIN.matcher(body);
        if (domain.matches()) {
            return targets.name(domain.group(1), Scope.DOMAIN);
        }
        Matcher host = HOST.matcher(body);
        if (host.matches()) {
            return targets.name(host.group(1), Scope.HOST);
        }
        Target range = targets.range(body);
        if (range != null) {
            return range;
        }
        // uBlock Origin takes a bare name for a domain, and lists such as URLhaus's rely on that.
        return BARE_NAME.matcher(body).matches() ? targets.name(body, Scope.DOMAIN) : null;
    }

    private static boolean isSuffix(String name) {
        return InternetDomainName.isValid(name) && InternetDomainName.from(name).isRegistrySuffix();
    }

    /** Spelt as the URLs that it is tried on. */
    private static String glob(String body, boolean matchesCase, TargetParser targets) throws InvalidUrlException {
        if (NOT_A_PAGE.matcher(body).lookingAt()) {
            throw new InvalidUrlException("the rule is for a scheme other than http and https");
        }
        if (body.startsWith("| ")) {
            throw new InvalidUrlException("this looks like a table's row, and not one entry");
        }
        StringBuilder glob = new StringBuilder();
        int at = 0;
        Matcher name = LEADING_NAME.matcher(body);
        if (name.find() && !StringUtils.isAsciiPrintable(name.group(1))) {
            glob.append("||").append(targets.name(name.group(1), Scope.HOST).pattern());
            at = name.end();
        }
        for (char c : body.substring(at).toCharArray()) {
            glob.append(c > ' ' && c <= '~' ? String.valueOf(c) : "%%%02X".formatted((int) c));
        }
        return matchesCase ? glob.toString() : Ascii.toLowerCase(glob);
    }
}
