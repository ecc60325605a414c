package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.UrlReader;
import java.util.ArrayList;
import java.util.List;

/** The items of an add or remove, read as manual rules. */
final class Entries {
    /** Of the valid items. */
    final List<byte[]> keys = new ArrayList<>();

    private final int[] itemOfKey;
    private final Answers answers;

    Entries(UrlBatch urls, RuleOptions options) {
        UrlReader<Target> reader = reader(options);
        itemOfKey = new int[urls.size()];
        answers = new Answers(urls.size());
        for (int item = 0; item < urls.size(); item++) {
            try {
                itemOfKey[keys.size()] = item;
                keys.add(ManualRules.key(urls.read(item, reader), options.action()));
            } catch (InvalidUrlException e) {
                answers.reject(item, e.reason());
            }
        }
    }

    static UrlReader<Target> reader(RuleOptions options) {
        TargetParser parser = new TargetParser(options.force());
        return (text, from, to) -> parser.parse(text, from, to, options.scope());
    }

    int item(int key) {
        return itemOfKey[key];
    }

    Answers answer(boolean[] answerOfKey) {
        for (int key = 0; key < answerOfKey.length; key++) {
            answers.set(itemOfKey[key], answerOfKey[key]);
        }
        return answers;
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
