package dev.urlsieve.blacklist.rule;

import com.google.common.base.Ascii;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What the options after an Adblock rule's "$" mean for a page that the user opens. */
final class AdblockOptions {
    private static final Set<String> PAGE = Set.of("all", "doc", "document");
    private static final Set<String> OTHER_TYPES = Set.of(
            "beacon",
            "css",
            "font",
            "frame",
            "image",
            "media",
            "object",
            "object-subrequest",
            "other",
            "ping",
            "popunder",
            "popup",
            "script",
            "stylesheet",
            "subdocument",
            "webrtc",
            "websocket",
            "xhr",
            "xmlhttprequest");
    private static final Set<String> THIRD_PARTY = Set.of("third-party", "3p", "strict3p", "~first-party", "~1p");

    /** A page is first-party to itself, and to redirect it is to keep it from loading. */
    private static final Set<String> NO_CONDITION =
            Set.of("first-party", "1p", "strict1p", "~third-party", "~3p", "reason", "redirect");

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    /** Any other text may be a token, which a reason must not repeat. */
    private static final Pattern OPTION_NAME = Pattern.compile("~?[a-z-]{1,15}");

    private static final Pattern HOST_NAME = Pattern.compile("~?[\\w.-]+(\\.\\*)?");

    /** An error, an empty answer, a null address, or a page that says that the site is blocked. */
    private static final Pattern REWRITE_TO_NOWHERE = Pattern.compile(
            "(nxdomain|refused|servfail|noerror);*"
                    + "|(noerror;(a|aaaa|cname);)?(0\\.0\\.0\\.0|127\\.0\\.0\\.1|::1?|([\\w.-]*[.-])?block(ed|page)?[.-][\\w.-]+)");

    boolean isImportant;
    boolean cancels;
    boolean matchesCase;

    /** As the value of {@code $to}. */
    final SortedSet<String> hosts = new TreeSet<>();

    private final List<String> referrers = new ArrayList<>();
    private boolean namesPage;
    private boolean namesOtherType;

    /** The exception says why the rule can't apply to a page. */
    AdblockOptions(String text, boolean isException) throws InvalidUrlException {
        for (String option :
                StringUtils.split(QUOTED.matcher(Ascii.toLowerCase(text)).replaceAll(""), ',')) {
            read(StringUtils.substringBefore(option, '=').trim(), StringUtils.substringAfter(option, '='), isException);
        }
        if (namesOtherType && !namesPage) {
            throw notForPages();
        }
        // A page is its own context, so there $domain names the page's own host.
        if (!namesPage && referrers.stream().anyMatch(name -> !name.startsWith("~"))) {
            throw needsReferrer();
        }
        hosts.addAll(referrers);
    }

    private void read(String name, String value, boolean isException) throws InvalidUrlException {
        switch (name) {
            case "important" -> isImportant = true;
            case "badfilter" -> cancels = true;
            case "match-case" -> matchesCase = true;
            case "to" -> hosts.addAll(hostNames(value));
            case "denyallow" -> hostNames(value).forEach(host -> hosts.add("~" + host));
            case "domain", "from" -> referrers.addAll(hostNames(value));
            case "method" -> {
                List<String> methods = List.of(StringUtils.split(value, '|'));
                if (value.contains("~") ? methods.contains("~get") : !methods.contains("get")) {
                    throw notForPages();
                }
            }
            case "dnsrewrite" -> {
                if (isException || !REWRITE_TO_NOWHERE.matcher(value).matches()) {
                    throw new InvalidUrlException("a $dnsrewrite to a real address or name blocks nothing");
                }
            }
            default -> readFlag(name);
        }
    }

    private void readFlag(String name) throws InvalidUrlException {
        String negated = name.startsWith("~") ? name.substring(1) : "";
        if (PAGE.contains(name)) {
            namesPage = true;
        } else if (OTHER_TYPES.contains(name)) {
            namesOtherType = true;
        } else if (PAGE.contains(negated)) {
            throw notForPages();
        } else if (THIRD_PARTY.contains(name)) {
            throw needsReferrer();
        } else if (!NO_CONDITION.contains(name) && !OTHER_TYPES.contains(negated)) {
            throw new InvalidUrlException("the option $%s doesn't block, or depends on more than the URL"
                    .formatted(OPTION_NAME.matcher(name).matches() ? name : "..."));
        }
    }

    private static List<String> hostNames(String value) throws InvalidUrlException {
        List<String> names = List.of(StringUtils.split(value, '|'));
        if (names.isEmpty() || !names.stream().allMatch(HOST_NAME.asMatchPredicate())) {
            throw new InvalidUrlException("an option's list of sites has an item that is no host name");
        }
        return names;
    }

    private static InvalidUrlException notForPages() {
        return new InvalidUrlException("the rule's options leave out pages that a user opens");
    }

    private static InvalidUrlException needsReferrer() {
        return new InvalidUrlException("the rule needs a referring site");
    }
}
