package dev.urlsieve.registry;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.PendingAnswers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import org.jspecify.annotations.Nullable;

/** An entry of the admin map. Every way in calls through it, so that all are counted alike. */
public record NamedFilter(String name, UrlFilter filter, Tally adds, Tally checks, Tally removals) {
    NamedFilter(String name, UrlFilter filter) {
        this(name, filter, new Tally(), new Tally(), new Tally());
    }

    public Answers add(UrlBatch urls, @Nullable String idempotencyKey) {
        return adds.count(filter.add(urls, idempotencyKey));
    }

    public PendingAnswers beginAdd(UrlBatch urls) {
        PendingAnswers pending = filter.beginAdd(urls);
        return () -> adds.count(pending.await());
    }

    public Answers check(UrlBatch urls) {
        return checks.count(filter.check(urls));
    }

    public Answers remove(UrlBatch urls) {
        return removals.count(filter.remove(urls));
    }
}
