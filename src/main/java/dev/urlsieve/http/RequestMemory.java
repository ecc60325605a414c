package dev.urlsieve.http;

import dev.urlsieve.filter.RequestBudget;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Gives each request one lease on the memory for requests. */
@Component
class RequestMemory {
    private static final String LEASE = RequestMemory.class.getName();
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final RequestBudget budget;

    RequestMemory(RequestBudget budget) {
        this.budget = budget;
    }

    /** The lease lasts until {@link #release}. */
    RequestBudget.Lease leaseOf(HttpServletRequest request) {
        if (request.getAttribute(LEASE) instanceof RequestBudget.Lease lease) {
            return lease;
        }
        RequestBudget.Lease lease = budget.newLease(PATIENCE);
        request.setAttribute(LEASE, lease);
        return lease;
    }

    void release(HttpServletRequest request) {
        if (request.getAttribute(LEASE) instanceof RequestBudget.Lease lease) {
            lease.resize(0);
        }
    }
}
