package dev.urlsieve.testing;

import dev.urlsieve.dedup.DedupFilter;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.MemoryBudget;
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

    public static MemoryBudget ampleMemory() {
        return new MemoryBudget(1L << 32, 0.5);
    }

    public static DedupFilter dedup(FilterSettings settings, long seed) {
        return dedup(settings, seed, ampleMemory());
    }

    public static DedupFilter dedup(FilterSettings settings, long seed, MemoryBudget budget) {
        return new DedupFilter(settings, seed, budget.openAccount());
    }
}
