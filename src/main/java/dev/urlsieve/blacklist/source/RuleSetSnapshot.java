package dev.urlsieve.blacklist.source;

import dev.urlsieve.blacklist.rule.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The editions that checks see at one moment. */
public final class RuleSetSnapshot {
    /** One tier of one edition. */
    public record Table(Edition edition, Tier tier) {}

    public final List<Table> tables = new ArrayList<>();

    private final List<Edition> editions = new ArrayList<>();

    RuleSetSnapshot(Edition manual, List<Edition> feeds) {
        editions.add(manual);
        editions.addAll(feeds);
        editions.forEach(edition -> Stream.of(Tier.values()).forEach(tier -> tables.add(new Table(edition, tier))));
    }

    /** That source's, or with none all. */
    List<Edition> editions(@Nullable String source) {
        return editions.stream()
                .filter(edition -> source == null || edition.source.equals(source))
                .toList();
    }

    List<Edition> editions() {
        return editions;
    }

    long rules() {
        return editions.stream().mapToLong(edition -> edition.rules.get()).sum();
    }
}
