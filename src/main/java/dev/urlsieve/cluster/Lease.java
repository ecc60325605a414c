package dev.urlsieve.cluster;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.apache.ignite.cluster.ClusterNode;

/**
 * This member's right to answer. Ignite drops a member that is paused or cut off, but can't tell it so in time, and it
 * would go on answering from what it knew.
 *
 * <p>So a member answers only for a short term after a majority has confirmed that it sees the same members. When one
 * goes, the rest acknowledge no change until that one's term has run out.
 *
 * <p>Ignite finds the newest copy of each partition only when a cluster starts. While it runs, it can keep a stale one:
 * a minority's, or one that returns to a partition which had none left. So in both cases the cluster is stopped, and
 * waits for all its members.
 */
final class Lease {
    static final Duration BEAT = Duration.ofMillis(300);

    private static final long TERM_NANOS = Duration.ofSeconds(3).toNanos();
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private record Grant(Set<UUID> processes, long askedAt) {}

    private record Ping(Set<UUID> processes) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            return !member.lease.isWaiting && member.roster().processes().equals(processes);
        }

        @Override
        public Lane lane() {
            return Lane.PINGS;
        }
    }

    private final Member self;
    private final ExecutorService pingThreads = Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setNameFormat("ping-%d").setDaemon(true).build());
    private final Set<UUID> beingPinged = ConcurrentHashMap.newKeySet();
    private final Map<UUID, Grant> grants = new ConcurrentHashMap<>();

    private Set<UUID> lastSeen = Set.of();
    private long quietUntil = System.nanoTime();

    private volatile boolean isWaiting = true;
    private volatile boolean mustStop;
    private volatile long heldUntil = System.nanoTime();
    private volatile long settledVersion = -1;

    Lease(Member self) {
        this.self = self;
    }

    boolean isWaiting() {
        return isWaiting;
    }

    boolean mustStop() {
        return mustStop;
    }

    boolean isHeld() {
        return !isWaiting && heldUntil - System.nanoTime() > 0;
    }

    /** Before an answer. It sits out a lapse, such as a long collection causes. */
    boolean awaitHeld() {
        return isHeld() || await(this::isHeld);
    }

    /** Before a change is stored, so that a minority stores none, and again before it is acknowledged. */
    void awaitSettled() {
        if (!await(() ->
                isHeld() && settledVersion == self.ignite.cluster().topologyVersion() && self.placement.isSaved())) {
            throw new RetryableClusterException("the members don't agree on who is up");
        }
    }

    /** From one thread, each {@link #BEAT}. */
    void beat() {
        Roster roster = self.roster();
        Set<UUID> processes = roster.processes();
        if (!processes.containsAll(lastSeen)) {
            quietUntil = System.nanoTime() + TERM_NANOS + BEAT.toNanos();
        }
        lastSeen = processes;
        grants.values().removeIf(grant -> !grant.processes.equals(processes));
        mustStop = roster.isActive() && (mustStop || !roster.hasMajority() || hasLostEveryCopy(roster));
        boolean waits = !roster.isActive() || mustStop;
        if (waits != isWaiting) {
            isWaiting = true;
            self.forgetAll();
            isWaiting = waits;
        }
        if (isWaiting) {
            return;
        }
        roster.online().stream().filter(roster::isEnrolled).forEach(member -> ping(member, processes));
        renew(roster);
        self.placement.isSaved();
    }

    void close() {
        isWaiting = true;
        pingThreads.shutdown();
    }

    /** With no backups there is no second copy to be stale. */
    private boolean hasLostEveryCopy(Roster roster) {
        return !roster.missing().isEmpty() && self.shardLogs.hasLostPartitions() && self.backups() > 0;
    }

    private void renew(Roster roster) {
        long now = System.nanoTime();
        List<Long> ages = grants.values().stream()
                .map(grant -> now - grant.askedAt)
                .sorted()
                .toList();
        if (ages.size() >= roster.majority()) {
            heldUntil = now - ages.get(roster.majority() - 1) + TERM_NANOS;
            if (now - quietUntil >= 0) {
                settledVersion = roster.version();
            }
        }
    }

    /** One at a time to each, on a thread of its own, since sending to a silent member blocks. */
    private void ping(ClusterNode member, Set<UUID> processes) {
        if (!beingPinged.add(member.id())) {
            return;
        }
        pingThreads.execute(() -> {
            try {
                long askedAt = System.nanoTime();
                if (self.calls.call(member, new Ping(processes))) {
                    grants.put(member.id(), new Grant(processes, askedAt));
                }
            } catch (RuntimeException silent) {
                // No grant is all that this means.
            } finally {
                beingPinged.remove(member.id());
            }
        });
    }

    private boolean await(BooleanSupplier condition) {
        Waits.until(() -> isWaiting || condition.getAsBoolean(), PATIENCE);
        return condition.getAsBoolean();
    }
}
