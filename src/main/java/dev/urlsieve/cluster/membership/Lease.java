package dev.urlsieve.cluster.membership;

import com.google.common.base.Ticker;
import dev.urlsieve.cluster.rpc.Node;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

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
    private volatile Set<UUID> lastSeen = Set.of();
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

    /** Whether this member has seen exactly these processes up, and found no reason to stop. */
    boolean hasObserved(Set<UUID> processes) {
        return lastSeen.equals(processes) && !isWaiting;
    }

    /** Whether every member that is up has confirmed this roster within a term. */
    boolean allAgree(Roster roster) {
        return allAgreeSince(roster, clock.read() - TERM.toNanos());
    }

    /** Whether every member that is up has confirmed this roster, when asked at that time or later. */
    boolean allAgreeSince(Roster roster, long time) {
        return grantsOf(roster.online().stream(), roster)
                        .filter(grant -> grant.askedAt - time >= 0)
                        .count()
                == roster.online().size();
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
        mustStop = roster.isActive() && (mustStop || !roster.hasMajority() || hasLostEveryCopy.getAsBoolean());
        boolean waits = !roster.isActive() || mustStop;
        if (waits != isWaiting) {
            isWaiting = true;
            forgetAll.run();
            isWaiting = waits;
        }
        lastSeen = processes;
        grants.values().removeIf(grant -> !grant.processes.equals(processes));
        if (!isWaiting) {
            renew(roster);
        }
    }

    void end() {
        isWaiting = true;
    }

    private Stream<Grant> grantsOf(Stream<Node> members, Roster roster) {
        Set<UUID> processes = roster.processes();
        return members.flatMap(member -> Stream.ofNullable(grants.get(member.process())))
                .filter(grant -> grant.processes.equals(processes));
    }

    private void renew(Roster roster) {
        long now = clock.read();
        List<Long> ages = grantsOf(roster.online().stream().filter(roster::isEnrolled), roster)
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
