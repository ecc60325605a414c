package dev.urlsieve.blacklist.match;

import dev.urlsieve.blacklist.index.Hit;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Edition;
import dev.urlsieve.blacklist.source.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A live rule that matches a URL.
 *
 * @param policy under which it was found, if any
 */
@SuppressWarnings("ArrayRecordComponent") // A match needs to equal only itself.
record Match(
        Edition edition,
        Tier tier,
        Hit hit,
        byte[] key,
        byte[] note,
        @Nullable Policy policy) {
    boolean blocks() {
        return tier.action == Action.BLOCK;
    }

    boolean decides() {
        return edition.mode() == Mode.ENFORCE;
    }

    boolean isForSite() {
        return hit.reach() == Hit.Reach.SITE;
    }

    /** Once for each of its categories, or for each of those that brought it into the policy. */
    List<Rule> describe() {
        List<Rule> all = edition.describe(key, note);
        if (all.size() == 1 || policy == null || policy.sources().contains(edition.source)) {
            return all;
        }
        List<Rule> chosen = all.stream()
                .filter(rule -> policy.categories().contains(rule.category()))
                .toList();
        return chosen.isEmpty() ? all : chosen;
    }
}
