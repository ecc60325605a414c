package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The editions that checks see at one moment. */
public final class RuleSetSnapshot {
    /** One tier of one edition. */
    public record Table(Edition edition, Tier tier) {}

    /** Every allow first, then the blocks source by source. So the first source that blocks, with no allow, decides. */
    public final List<Table> tables = new ArrayList<>();

    private final List<Edition> editions = new ArrayList<>();

    RuleSetSnapshot(Edition manual, List<Edition> feeds) {
        editions.add(manual);
        editions.addAll(feeds);
        for (Action action : List.of(Action.ALLOW, Action.BLOCK)) {
            for (Edition edition : editions) {
                Stream.of(Tier.values())
                        .filter(tier -> tier.action == action)
                        .forEach(tier -> tables.add(new Table(edition, tier)));
            }
        }
    }

    List<Edition> editions() {
        return editions;
    }

    long rules() {
        return editions.stream().mapToLong(edition -> edition.rules.get()).sum();
    }
}
