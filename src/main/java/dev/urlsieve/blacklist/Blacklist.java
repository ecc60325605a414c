package dev.urlsieve.blacklist;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of exact URLs in canonical form. It fails closed: a URL that can't be read is blocked. */
public final class Blacklist implements UrlFilter {
    private final UrlFilter listed;

    public Blacklist(UrlFilter listed) {
        this.listed = listed;
    }

    @Override
    public Answers add(UrlBatch urls, @Nullable String idempotencyKey) {
        return listed.add(urls, idempotencyKey);
    }

    @Override
    public Answers remove(UrlBatch urls) {
        return listed.remove(urls);
    }

    @Override
    public Answers check(UrlBatch urls) {
        Answers answers = listed.check(urls);
        answers.failClosed();
        return answers;
    }

    @Override
    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return listed.normalize(urls, index);
    }

    @Override
    public List<String> sample(int count) {
        return listed.sample(count);
    }

    @Override
    public FilterSettings settings() {
        return listed.settings();
    }

    @Override
    public FilterStats stats() {
        return listed.stats();
    }
}
