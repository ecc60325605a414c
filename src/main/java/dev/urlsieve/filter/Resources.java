package dev.urlsieve.filter;

import java.time.InstantSource;

/** What all filters share. The clock tells the date, so that downtime counts against a ttl. */
public record Resources(
        MemoryBudget filterMemory, MemoryBudget idempotencyMemory, LookupCache ruleCache, InstantSource clock) {
    /** With which one filter's idempotency keys can't take all the room from the others'. */
    public Resources forOneFilter() {
        return new Resources(filterMemory, idempotencyMemory.fairShare(), ruleCache, clock);
    }
}
