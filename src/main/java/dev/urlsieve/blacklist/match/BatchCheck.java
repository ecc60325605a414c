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

/**
 * Checks one batch, a group of items at a time. Each URL that is judged is a <i>subject</i>: an item, under its own
 * index, or a further URL that the item stands for, under a negative number. An item is blocked if any of them is.
 */
final class BatchCheck implements HitFinder.Subjects {
    private static final int GROUP_OTHERS = 64;

    private record Other(int item, CheckedUrlReader.Other reading) {}

    private final UrlBatch urls;
    private final HitFinder finder;
    private final HitLookup lookup;
    private final boolean explains;
    private final CheckedUrlReader reader = new CheckedUrlReader();
    private final List<Other> others = new ArrayList<>();
    private final Answers answers;
    private final SortedMap<Integer, Rule> rules = new TreeMap<>();
    private final Map<Integer, String> unwrapped = new HashMap<>();

    BatchCheck(UrlBatch urls, RuleIndex index, HitLookup lookup, boolean explains) {
        this.urls = urls;
        this.lookup = lookup;
        this.explains = explains;
        finder = new HitFinder(index, urls.size());
        answers = new Answers(urls.size());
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
        return new Verdicts(answers, rules, unwrapped);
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
            lookup.matches(hits).forEach((subject, matches) -> decide(subject, Precedence.winner(matches)));
        }
        others.clear();
    }

    private void decide(int subject, Match winner) {
        int item = itemOf(subject);
        if (answers.get(item) == Answers.NO) {
            answers.set(item, winner.blocks());
            if (explains) {
                rules.put(item, winner.describe());
                noteUnwrapped(subject);
            }
        }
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
