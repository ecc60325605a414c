package dev.urlsieve.testing;

import dev.urlsieve.dedup.DedupFilter;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Filters with a chosen seed, so that statistical tests give the same result on every run. */
public final class Filters {
    private Filters() {}

    /** From a create request, with ' for ". */
    public static FilterSettings settings(String json) {
        return FilterSettings.of(JsonMapper.shared().readValue(json.replace('\'', '"'), FilterRequest.class));
    }

    public static FilterSettings sized(long expected, double rate) {
        return settings("{'expectedInsertions': " + expected + ", 'falsePositiveRate': " + rate + "}");
    }

    public static Resources resources(InstantSource clock) {
        return new Resources(
                new MemoryBudget(1L << 32, 0.5), new MemoryBudget(1L << 32, 0.05), new LookupCache(1 << 16), clock);
    }

    public static DedupFilter dedup(FilterSettings settings, long seed) {
        return dedup(settings, seed, resources(InstantSource.system()));
    }

    /** One that stores nothing, for tests of what happens in memory. */
    public static DedupFilter dedup(FilterSettings settings, long seed, Resources resources) {
        return new DedupFilter(
                new FilterDefinition(settings, seed),
                new DedupState(ShardSpec.whole(settings), resources),
                records -> {},
                resources.clock());
    }

    /** Opens the store, and returns a map that keeps up with its filters. */
    public static Map<String, UrlFilter> follow(FilterStore store) {
        Map<String, UrlFilter> filters = new HashMap<>();
        store.open(new FilterStore.Follower() {
            @Override
            public void opened(String name, UrlFilter filter) {
                filters.put(name, filter);
            }

            @Override
            public void closed(String name) {
                filters.remove(name);
            }
        });
        return filters;
    }
}
