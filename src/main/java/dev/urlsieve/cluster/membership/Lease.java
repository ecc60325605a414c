package dev.urlsieve.cluster.membership;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * This member's right to answer, as a state machine. Ignite drops a member that is paused or cut off, but can't tell it
 * so in time, and it would go on answering from what it knew.
 *
 * <p>So a member answers only for a short term after a majority has confirmed that it sees the same members. When one
 * goes, the rest acknowledge no change until that one's term has run out.
 *
 * <p>Ignite finds the newest copy of each partition only when a cluster starts. While it runs, it can keep a stale one:
 * a minority's, or one that returns to a partition which had none left. So in both cases the cluster is stopped, and
 * waits for all its members.
 */
public final class Lease {
    public static final Duration BEAT = Duration.ofMillis(300);
    static final Duration TERM = Duration.ofSeconds(3);

    private record Grant(Set<UUID> processes, long askedAt) {}

    private final Ticker clock;
    private final Map<UUID, Grant> grants = new ConcurrentHashMap<>();
    private Set<UUID> lastSeen = Set.of();
    private long quietUntil;
    private volatile boolean isWaiting = true;
    private volatile boolean mustStop;
    private volatile long heldUntil;
    private volatile long settledVersion = -1;

    public Lease(Ticker clock) {
        this.clock = clock;
        quietUntil = clock.read();
        heldUntil = clock.read();
    }

    /** Whether the cluster is stopped, or must be. */
    boolean isWaiting() {
        return isWaiting;
    }

    boolean mustStop() {
        return mustStop;
    }

    boolean isHeld() {
        return !isWaiting && heldUntil - clock.read() > 0;
    }

    /** Whether changes may be acknowledged, with the roster at this version. */
    boolean isSettledAt(long version) {
        return isHeld() && settledVersion == version;
    }

    /** Asks a member whether it sees the same processes. A yes counts from the question, as it may be slow to come. */
    void ask(UUID member, Set<UUID> processes, BooleanSupplier agrees) {
        long askedAt = clock.read();
        if (agrees.getAsBoolean()) {
            grants.put(member, new Grant(processes, askedAt));
        }
    }

    /** From one thread, each {@link #BEAT}. It runs {@code forgetAll} as the cluster stops, and before it resumes. */
    void observe(Roster roster, BooleanSupplier hasLostEveryCopy, Runnable forgetAll) {
        Set<UUID> processes = roster.processes();
        if (!processes.containsAll(lastSeen)) {
            quietUntil = clock.read() + TERM.plus(BEAT).toNanos();
        }
        lastSeen = processes;
        mustStop = roster.isActive() && (mustStop || !roster.hasMajority() || hasLostEveryCopy.getAsBoolean());
        boolean waits = !roster.isActive() || mustStop;
        if (waits != isWaiting) {
            isWaiting = true;
            forgetAll.run();
            isWaiting = waits;
        }
        grants.values().removeIf(grant -> !grant.processes.equals(processes));
        if (!isWaiting) {
            renew(roster, processes);
        }
    }

    void end() {
        isWaiting = true;
    }

    private void renew(Roster roster, Set<UUID> processes) {
        long now = clock.read();
        List<Long> ages = grants.values().stream()
                .filter(grant -> grant.processes.equals(processes))
                .map(grant -> now - grant.askedAt)
                .sorted()
                .toList();
        if (ages.size() >= roster.majority()) {
            heldUntil = now - ages.get(roster.majority() - 1) + TERM.toNanos();
            if (now - quietUntil >= 0) {
                settledVersion = roster.version();
            }
        }
    }
}
