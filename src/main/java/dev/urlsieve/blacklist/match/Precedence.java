package dev.urlsieve.blacklist.match;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InternetDomainName;
import dev.urlsieve.blacklist.index.Hit;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import java.util.Comparator;
import java.util.List;

/**
 * Which of the rules that match a URL decides.
 *
 * <ol>
 *   <li>Among manual rules the most specific wins, and an allow wins a tie. A block that wins there is final.
 *   <li>A feed's exceptions count inside that feed only.
 *   <li>A manual allow, or one of an allow list, overrules the blocks that are left. But an allow for a site overrules
 *       only blocks on sites, unless it is important: trusting a host says nothing of what others upload to it.
 *       For the same reason an allow list's domain stops at a public suffix below it.
 * </ol>
 */
final class Precedence {
    private static final Comparator<Match> BY_SPECIFICITY = Comparator.comparing(Match::hit, Hit.BY_SPECIFICITY);

    /** The manual rules, then source by source; in each the most specific first, and of equals an allow. */
    private static final Comparator<Match> ORDER = Comparator.<Match, Boolean>comparing(
                    match -> !match.edition().isManual())
            .thenComparing(match -> match.edition().source)
            .thenComparing(BY_SPECIFICITY.reversed())
            .thenComparing(Match::blocks);

    private Precedence() {}

    /** Takes one match or more, and sorts them. */
    static Match winner(List<Match> matches) {
        if (matches.size() == 1) {
            return matches.get(0);
        }
        matches.sort(ORDER);
        if (matches.get(0).edition().isManual() && matches.get(0).blocks()) {
            return matches.get(0);
        }
        Match clearing = null;
        for (Match block : matches) {
            if (block.blocks() && !block.edition().isManual()) {
                Match allow = matches.stream()
                        .filter(it -> overrules(it, block))
                        .findFirst()
                        .orElse(null);
                if (allow == null) {
                    return block;
                }
                clearing = clearing == null || !block.isForSite() ? allow : clearing;
            }
        }
        return requireNonNullElse(clearing, matches.get(0));
    }

    /** Lists of popular sites name hosting services such as netlify.app, and say nothing of who rents a name there. */
    private static boolean isOnTenant(Match block, Match allow) {
        Target allowed = allow.hit().target();
        String host = block.hit().target().pattern();
        if (!allowed.coversSubdomains() || !InternetDomainName.isValid(host)) {
            return false;
        }
        InternetDomainName name = InternetDomainName.from(host);
        return name.isUnderPublicSuffix() && name.topPrivateDomain().parts().size() > allowed.depth();
    }

    private static boolean overrules(Match allow, Match block) {
        if (allow.blocks()) {
            return false;
        }
        if (allow.edition().isManual() || allow.edition().isAllowList()) {
            return allow.tier().isImportant()
                    || !allow.isForSite()
                    || (block.isForSite() && (allow.edition().isManual() || !isOnTenant(block, allow)));
        }
        return allow.edition() == block.edition()
                && (allow.tier().isImportant() || !block.tier().isImportant())
                && (allow.tier() != Tier.PASSTHRU || BY_SPECIFICITY.compare(allow, block) >= 0);
    }
}
