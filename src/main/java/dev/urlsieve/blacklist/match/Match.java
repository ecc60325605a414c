package dev.urlsieve.blacklist.match;

import dev.urlsieve.blacklist.index.Hit;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Edition;

/** A live rule that matches a URL. */
@SuppressWarnings("ArrayRecordComponent") // Matches are never compared.
record Match(Edition edition, Tier tier, Hit hit, byte[] key, byte[] note) {
    boolean blocks() {
        return tier.action == Action.BLOCK;
    }

    boolean isForSite() {
        return hit.reach() == Hit.Reach.SITE;
    }

    Rule describe() {
        return RuleNote.decode(note).describe(key, edition.source);
    }
}
