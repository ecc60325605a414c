package dev.urlsieve.http;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.config.Limits;
import dev.urlsieve.filter.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/** The share of the heap for requests in flight. Large ones can't take all of it, and so can't shut small ones out. */
@Component
class RequestMemory {
    private static final int UNIT_BYTES = 1024;
    private static final int SMALL_REQUEST_UNITS = 2048;
    private static final double LARGE_SHARE = 0.85;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Semaphore all;
    private final Semaphore large;
    private final int largeUnits;

    RequestMemory(Limits limits) {
        int units = (int) (Runtime.getRuntime().maxMemory() * limits.requestMemoryShare() / UNIT_BYTES);
        largeUnits = (int) (units * LARGE_SHARE);
        all = new Semaphore(units);
        large = new Semaphore(largeUnits);
    }

    /** The lease lasts until {@link #release}. */
    Lease leaseOf(HttpServletRequest request) {
        if (request.getAttribute(Lease.class.getName()) instanceof Lease lease) {
            return lease;
        }
        Lease lease = new Lease();
        request.setAttribute(Lease.class.getName(), lease);
        return lease;
    }

    void release(HttpServletRequest request) {
        if (request.getAttribute(Lease.class.getName()) instanceof Lease lease) {
            all.release(lease.units);
            large.release(lease.largeUnitsHeld);
        }
    }

    final class Lease {
        private int units;
        private int largeUnitsHeld;

        /** Only a request that holds nothing waits, so none can wait for each other. */
        void add(long bytes) {
            long total = units + (bytes + UNIT_BYTES - 1) / UNIT_BYTES;
            if (total > Math.max(largeUnits, SMALL_REQUEST_UNITS)) {
                throw new Refusal(
                        Refusal.Kind.TOO_LARGE,
                        "This request is too large for the heap. Split it, use import, or raise -Xmx.");
            }
            Duration wait = units == 0 ? PATIENCE : Duration.ZERO;
            if (total > SMALL_REQUEST_UNITS) {
                take(large, (int) total - largeUnitsHeld, wait);
                largeUnitsHeld = (int) total;
            }
            take(all, (int) total - units, wait);
            units = (int) total;
        }

        /** For large arrays, which can fail within the budget when the heap has no unbroken stretch for them. */
        void allocate(long bytes, Runnable allocation) {
            add(bytes);
            try {
                allocation.run();
            } catch (OutOfMemoryError e) {
                throw inUse();
            }
        }

        void drop(long bytes) {
            int dropped = (int) (bytes / UNIT_BYTES);
            int droppedLarge = Math.min(dropped, largeUnitsHeld);
            units -= dropped;
            largeUnitsHeld -= droppedLarge;
            all.release(dropped);
            large.release(droppedLarge);
        }
    }

    private static void take(Semaphore pool, int units, Duration wait) {
        if (!pool.tryAcquire(units) && !Uninterruptibles.tryAcquireUninterruptibly(pool, units, wait)) {
            throw inUse();
        }
    }

    private static Refusal inUse() {
        return new Refusal(
                Refusal.Kind.UNAVAILABLE,
                "The memory for requests is in use. Retry, or send fewer or smaller batches at once.");
    }
}
