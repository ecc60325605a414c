package dev.urlsieve.filter;

import java.time.InstantSource;

/** What all filters share. The clock is the wall clock, so that downtime counts against a ttl. */
public record Resources(
        MemoryBudget filterMemory, MemoryBudget idempotencyMemory, LookupCache ruleCache, InstantSource clock) {}
