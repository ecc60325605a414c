package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.ValidItems;
import dev.urlsieve.url.UrlReader;
import java.util.ArrayList;
import java.util.List;

/** The items of an add or remove, read as manual rules. */
final class Entries {
    /** Of the valid items. */
    final List<byte[]> keys = new ArrayList<>();

    final ValidItems items;

    Entries(UrlBatch urls, RuleOptions options) {
        items = new ValidItems(urls, reader(options), target -> keys.add(ManualRules.key(target, options.action())));
    }

    static UrlReader<Target> reader(RuleOptions options) {
        TargetParser parser = new TargetParser(options.force());
        return (text, from, to) -> parser.parse(text, from, to, options.scope());
    }

    /** For each rule, a URL that it would match. */
    UrlBatch examples() {
        List<String> urls = keys.stream()
                .map(StoreKeys::target)
                .map(target -> (target.scope() == Scope.SUBDOMAINS ? "http://any." : "http://") + target.pattern())
                .toList();
        UrlBatch batch = new UrlBatch(String.join("", urls).getBytes(ISO_8859_1), Integer.MAX_VALUE);
        int at = 0;
        for (String url : urls) {
            batch.add(at, at + url.length());
            at += url.length();
        }
        return batch;
    }
}
