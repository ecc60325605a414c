package dev.urlsieve.http.data;

import dev.urlsieve.config.Limits;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.RequestBudget;

/** Lets a batch grow only as far as the limit on URLs and the memory for requests allow. */
final class BatchAllowance {
    /** Most URLs are longer, so most batches need no more than they reserve at first. */
    private static final int SHORT_URL_BYTES = 48;

    private static final int STEP = 1024;

    private final Limits limits;
    private final RequestBudget.Lease lease;
    private long reservedItems;

    BatchAllowance(long claimedBytes, Limits limits, RequestBudget.Lease lease) {
        this.limits = limits;
        this.lease = lease;
        reservedItems = Math.min(Math.max(0, claimedBytes) / SHORT_URL_BYTES + 1, limits.batchUrls());
    }

    /** What the caller must reserve together with the body. */
    long firstBytes() {
        return reservedItems * RequestBudget.ITEM_BYTES;
    }

    void admitOneAfter(int items) {
        if (items >= reservedItems) {
            if (items >= limits.batchUrls()) {
                throw tooLarge();
            }
            lease.add(STEP * RequestBudget.ITEM_BYTES);
            reservedItems = Math.min(reservedItems + STEP, limits.batchUrls());
        }
    }

    Refusal tooLarge() {
        return Refusal.tooLarge(
                "A batch holds at most %d URLs and %d bytes. Split it, or send the list to /v1/filters/{name}/import."
                        .formatted(limits.batchUrls(), limits.batchBytes()));
    }
}
