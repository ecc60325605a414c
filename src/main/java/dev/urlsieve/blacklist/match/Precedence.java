package dev.urlsieve.blacklist.match;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InternetDomainName;
import dev.urlsieve.blacklist.index.Hit;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Edition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** Takes one match or more, and sorts them. Null if all are of monitored sources. */
    static @Nullable Match winner(List<Match> all) {
        if (all.size() == 1) {
            return all.get(0).decides() ? all.get(0) : null;
        }
        all.sort(ORDER);
        List<Match> deciding = all.stream().filter(Match::decides).toList();
        return deciding.isEmpty() ? null : winnerOf(deciding);
    }

    /**
     * Of sorted matches, one for each source that has an effect, or would if it were enforced: a block that no allow
     * overrules, or an allow list's allow that clears the URL.
     */
    static List<Match> effective(List<Match> sorted) {
        if (sorted.size() == 1) {
            return sorted.get(0).blocks() ? sorted : List.of();
        }
        List<Match> effective = new ArrayList<>();
        for (Edition source : sorted.stream().map(Match::edition).distinct().toList()) {
            // Other sources' blocks would come first, and hide this one's.
            List<Match> rivals = sorted.stream()
                    .filter(it -> it.edition() == source || (it.decides() && (source.isAllowList() || !it.blocks())))
                    .toList();
            Match winner = winnerOf(rivals);
            if (winner.edition() == source
                    && (winner.blocks()
                            || (source.isAllowList() && rivals.stream().anyMatch(Match::blocks)))) {
                effective.add(winner);
            }
        }
        return effective;
    }

    private static Match winnerOf(List<Match> matches) {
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
