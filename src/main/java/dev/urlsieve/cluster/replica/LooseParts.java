package dev.urlsieve.cluster.replica;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The parts in a blacklist's log whose command hasn't come yet. A snapshot now would get it refused. */
final class LooseParts {
    private static final Duration LONGEST_GAP = Duration.ofSeconds(30);

    /** Or uploads that always overlap would let the log grow for ever. */
    private static final Duration LONGEST_RUN = Duration.ofMinutes(30);

    private final Set<Long> positions = new HashSet<>();
    private long firstAt;
    private long lastAt;

    void add(long position) {
        lastAt = System.nanoTime();
        firstAt = positions.isEmpty() ? lastAt : firstAt;
        positions.add(position);
    }

    void removeAll(List<Long> parts) {
        parts.forEach(positions::remove);
    }

    boolean areStillComing() {
        long now = System.nanoTime();
        if (now - lastAt > LONGEST_GAP.toNanos() || now - firstAt > LONGEST_RUN.toNanos()) {
            positions.clear();
        }
        return !positions.isEmpty();
    }
}
