package dev.urlsieve.blacklist;

import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.ValidItems;
import dev.urlsieve.url.UrlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    /** Each argument is by the key's position. */
    Outcome outcome(boolean[] answers, IntStream updated, Map<Integer, Rule> contrary) {
        SortedMap<Integer, Rule> byItem = new TreeMap<>();
        contrary.forEach((key, rule) -> byItem.put(items.item(key), rule));
        return new Outcome(
                items.answer(answers),
                Lists.transform(keys, StoreKeys::target),
                updated.mapToObj(items::item).toList(),
                byItem);
    }
}
