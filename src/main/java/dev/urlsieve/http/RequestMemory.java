package dev.urlsieve.http;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.RequestBudget;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Gives each request one lease on the memory for requests. */
@Component
class RequestMemory {
    private static final String LEASE = RequestMemory.class.getName();
    private static final String BUFFER = BodyBuffers.class.getName();
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final BodyBuffers buffers = new BodyBuffers();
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

    /** Moves a body to an array of at least that size, which is the request's until {@link #release}. */
    void makeRoom(HttpServletRequest request, ByteBuilder body, int bytes, long workBytes) {
        leaseOf(request)
                .allocate(
                        HeapFootprint.ofArray(BodyBuffers.sizeFor(bytes)) + workBytes,
                        () -> body.moveTo(buffers.take(bytes)));
        if (BodyBuffers.isKept(bytes)) {
            request.setAttribute(BUFFER, body.array());
        }
    }

    void release(HttpServletRequest request) {
        if (request.getAttribute(BUFFER) instanceof byte[] buffer) {
            request.removeAttribute(BUFFER);
            buffers.giveBack(buffer);
        }
        if (request.getAttribute(LEASE) instanceof RequestBudget.Lease lease) {
            lease.resize(0);
        }
    }
}
