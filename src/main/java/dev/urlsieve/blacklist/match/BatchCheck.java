package dev.urlsieve.blacklist.match;

import dev.urlsieve.blacklist.index.Hit;
import dev.urlsieve.blacklist.index.HitFinder;
import dev.urlsieve.blacklist.index.RuleIndex;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CheckedUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Checks one batch, a group of items at a time. Each URL that is judged is a <i>subject</i>: an item, under its own
 * index, or a further URL that the item stands for, under a negative number. An item is blocked if any of them is.
 */
final class BatchCheck implements HitFinder.Subjects {
    private static final int GROUP_OTHERS = 64;
    private static final long RULE_BYTES = 300;

    private record Other(int item, CheckedUrlReader.Other reading) {}

    private final UrlBatch urls;
    private final HitFinder finder;
    private final HitLookup lookup;
    private final Check check;
    private final boolean explains;
    private final BatchHits effects;
    private final SortedMap<Integer, List<Rule>> matches = new TreeMap<>();
    private final CheckedUrlReader reader = new CheckedUrlReader();
    private final List<Other> others = new ArrayList<>();
    private final Answers answers;
    private final SortedMap<Integer, Rule> rules = new TreeMap<>();
    private final Map<Integer, String> unwrapped = new HashMap<>();

    BatchCheck(UrlBatch urls, RuleIndex index, HitLookup lookup, Check check) {
        this.urls = urls;
        this.lookup = lookup;
        this.check = check;
        explains = check.detail() != Check.Detail.NONE;
        finder = new HitFinder(index, urls.size());
        answers = new Answers(urls.size());
        effects = new BatchHits(item -> urls.reread(item, reader));
    }

    Verdicts run() {
        for (int item = 0; item < urls.size(); item++) {
            try {
                finder.add(item, urls.read(item, reader));
                if (!reader.others().isEmpty()) {
                    addOthers(item);
                }
            } catch (InvalidUrlException e) {
                answers.reject(item, e.reason());
            }
            if (finder.isFull() || others.size() >= GROUP_OTHERS) {
                decideGroup();
            }
        }
        decideGroup();
        answers.failClosed();
        return new Verdicts(answers, rules, matches, unwrapped, effects);
    }

    @Override
    public CanonicalUrl urlOf(int subject) {
        return subject < 0 ? others.get(~subject).reading.url() : urls.reread(subject, reader);
    }

    @Override
    public void reject(int subject, String reason) {
        if (answers.get(itemOf(subject)) == Answers.NO) {
            answers.reject(itemOf(subject), reason);
        }
    }

    private void addOthers(int item) {
        for (CheckedUrlReader.Other reading : reader.others()) {
            int subject = ~others.size();
            others.add(new Other(item, reading));
            finder.add(subject, reading.url());
            noteUnwrapped(subject);
        }
    }

    private void decideGroup() {
        List<Hit> hits = finder.takeHits(this);

        if (!hits.isEmpty()) {
            lookup.matches(hits).forEach(this::decide);
            effects.endGroup();
        }
        others.clear();
    }

    private void decide(int subject, List<Match> found) {
        int item = itemOf(subject);
        if (check.isGuess().test(item)
                && found.removeIf(match -> match.blocks() && !match.hit().namesHost())
                && found.isEmpty()) {
            return;
        }
        Match winner = Precedence.winner(found);
        boolean decides = winner != null && answers.get(item) == Answers.NO;
        if (winner != null && decides) {
            answers.set(item, winner.blocks());
            if (explains) {
                rules.put(item, describe(winner).get(0));
                noteUnwrapped(subject);
            }
        }
        if (check.detail() == Check.Detail.MATCHES) {
            List<Rule> own = Stream.concat(Stream.ofNullable(winner), found.stream())
                    .distinct()
                    .flatMap(match -> describe(match).stream())
                    .toList();
            matches.merge(item, own, (earlier, later) -> decides ? joined(later, earlier) : joined(earlier, later));
        }
        CanonicalUrl inner = subject < 0 ? urlOf(subject) : null;
        for (Match match : Precedence.effective(found)) {
            effects.add(item, inner, match);
        }
    }

    private List<Rule> describe(Match match) {
        List<Rule> described = match.describe();
        check.memory().accept(described.size() * (RULE_BYTES + match.key().length) + 2L * match.note().length);
        return described;
    }

    private static List<Rule> joined(List<Rule> first, List<Rule> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private void noteUnwrapped(int subject) {
        if (explains && subject < 0 && others.get(~subject).reading.isUnwrapped()) {
            unwrapped.put(itemOf(subject), urlOf(subject).toString());
        }
    }

    private int itemOf(int subject) {
        return subject < 0 ? others.get(~subject).item : subject;
    }
}
