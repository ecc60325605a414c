package dev.urlsieve.blacklist;

import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.ValidItems;
import dev.urlsieve.url.UrlReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The items of an add or remove, read as manual rules. */
final class Entries {
    /** Of the valid items. */
    final List<byte[]> keys = new ArrayList<>();

    final ValidItems items;

    Entries(UrlBatch urls, UrlReader<byte[]> keyReader) {
        items = new ValidItems(urls, keyReader, keys::add);
    }

    static UrlReader<Target> reader(RuleOptions options) {
        TargetParser parser = new TargetParser(options.force());
        return (text, from, to) -> parser.parse(text, from, to, options.scope());
    }

    static Entries toAdd(UrlBatch urls, RuleOptions options) {
        UrlReader<Target> targets = reader(options);
        return new Entries(urls, (text, from, to) -> ManualRules.key(targets.read(text, from, to), options.tier()));
    }

    /**
     * An invalid item has a key that no rule has. What a remove's item means depends on the rules, which the first call
     * has changed, so the answers for a repeat are kept by item.
     */
    List<byte[]> keyOfEachItem() {
        List<byte[]> byItem =
                new ArrayList<>(Collections.nCopies(keys.size() + items.errors().size(), new byte[0]));
        IntStream.range(0, keys.size()).forEach(key -> byItem.set(items.item(key), keys.get(key)));
        return byItem;
    }

    Answers answerEachItem(boolean[] answerOfItem) {
        Answers answers = new Answers(answerOfItem.length);
        IntStream.range(0, answerOfItem.length).forEach(item -> answers.set(item, answerOfItem[item]));
        items.errors().stream()
                .filter(error -> !answerOfItem[error.index()])
                .forEach(error -> answers.reject(error.index(), error.reason()));
        return answers;
    }

    /** The last two are by the key's position. */
    Outcome outcome(Answers answers, boolean isRepeat, IntStream updated, Map<Integer, Rule> contrary) {
        SortedMap<Integer, Rule> byItem = new TreeMap<>();
        contrary.forEach((key, rule) -> byItem.put(items.item(key), rule));
        List<Integer> updatedItems = updated.mapToObj(items::item).toList();
        Set<Integer> isUpdated = Set.copyOf(updatedItems);
        List<byte[]> changed = IntStream.range(0, keys.size())
                .filter(key -> answers.get(items.item(key)) == Answers.YES || isUpdated.contains(items.item(key)))
                .mapToObj(keys::get)
                .toList();
        return new Outcome(
                answers,
                Lists.transform(keys, StoreKeys::target),
                updatedItems,
                byItem,
                isRepeat ? List.of() : changed);
    }
}
