package dev.urlsieve.registry;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;

/** An entry of the admin map. Every way in calls through it, so that all are counted alike. */
public record NamedFilter(String name, UrlFilter filter, Tally adds, Tally checks) {
    NamedFilter(String name, UrlFilter filter) {
        this(name, filter, new Tally(), new Tally());
    }

    public Answers add(UrlBatch urls) {
        return adds.count(filter.add(urls));
    }

    public Answers check(UrlBatch urls) {
        return checks.count(filter.check(urls));
    }
}
