package dev.urlsieve.blacklist;

import java.util.ArrayList;
import java.util.List;

/** The editions that checks see at one moment. */
final class Lineup {
    /** One tier of one edition. */
    record Table(Edition edition, Tier tier) {}

    /** Highest precedence first: the manual rules, then the feeds' tier by tier. */
    final List<Table> tables = new ArrayList<>();

    private final List<Edition> editions = new ArrayList<>();

    Lineup(Edition manual, List<Edition> feeds) {
        editions.add(manual);
        editions.addAll(feeds);
        tables.add(new Table(manual, Tier.ALLOW));
        tables.add(new Table(manual, Tier.BLOCK));
        for (Tier tier : Tier.values()) {
            feeds.forEach(feed -> tables.add(new Table(feed, tier)));
        }
    }

    List<Edition> editions() {
        return editions;
    }

    long rules() {
        return editions.stream().mapToLong(edition -> edition.rules.get()).sum();
    }
}
