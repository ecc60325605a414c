package dev.urlsieve.cluster.membership;

import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Calls;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Daemons;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** Keeps this member's {@link Lease} renewed, and tells the rest of it who is up and when it may answer. */
public final class Membership {
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private record Ping(Set<UUID> processes) implements Call<Membership, Boolean> {
        @Override
        public Boolean runOn(Membership other) {
            return !other.lease.isWaiting() && other.roster().processes().equals(processes);
        }

        @Override
        public Lane lane() {
            return Lane.PINGS;
        }
    }

    final Topology topology;
    final Lease lease;

    /** By member's id. */
    final Map<String, Departures.Departure> departing = new ConcurrentHashMap<>();

    private final Calls calls;
    private final ClusterSettings settings;
    private final Set<UUID> beingPinged = ConcurrentHashMap.newKeySet();
    private final ExecutorService pingThreads = Executors.newCachedThreadPool(Daemons.named("ping"));

    public Membership(Topology topology, Lease lease, Calls calls, ClusterSettings settings) {
        this.topology = topology;
        this.lease = lease;
        this.calls = calls;
        this.settings = settings;
    }

    public HostAndPort address() {
        return settings.address();
    }

    public Roster roster() {
        return topology.roster().givingUp(departing.keySet());
    }

    /** Never waits. */
    public boolean holdsLease() {
        return lease.isHeld();
    }

    /** Before an answer. It sits out a lapse, such as a long collection causes. */
    public boolean awaitLease() {
        return lease.isHeld() || await(lease::isHeld);
    }

    public void checkLease() {
        if (!awaitLease()) {
            throw Refusal.unavailable(whyNoLease());
        }
    }

    /** Before a change is stored, so that a minority stores none, and again before it is acknowledged. */
    public void awaitSettled() {
        if (!await(() -> lease.isSettledAt(topology.version()) && topology.isPlacementSaved())) {
            throw new RetryableClusterException("the members don't agree on who is up");
        }
    }

    public String whyNoLease() {
        return "This member is not in touch with a majority of its cluster. " + whomItAwaits();
    }

    /** From one thread, each {@link Lease#BEAT}. */
    public void beat(Runnable forgetAll) {
        Roster roster = roster();
        // With no backups there is no second copy to be stale.
        lease.observe(roster, () -> lacksShards(roster) && topology.backups() > 0, forgetAll);
        if (!lease.isWaiting()) {
            roster.online().stream()
                    .filter(member -> roster.enrolled().containsKey(member.id()))
                    .forEach(member -> ping(member, roster.processes()));
            topology.isPlacementSaved();
        }
    }

    public void close() {
        lease.end();
        pingThreads.shutdown();
    }

    boolean lacksShards(Roster roster) {
        return !roster.missing().isEmpty() && topology.hasLostShards();
    }

    boolean isDataAtRest() {
        return !lease.isWaiting()
                && topology.isRebalanced()
                && departing.isEmpty()
                && !roster().hasNewcomers()
                && !topology.hasLostShards();
    }

    String whomItAwaits() {
        if (pingThreads.isShutdown()) {
            return "It is stopping.";
        }
        List<HostAndPort> awaited = roster().awaited(settings.members());
        return awaited.isEmpty()
                ? "No member is known to be missing."
                : "Waiting for the members at " + Joiner.on(", ").join(awaited) + ".";
    }

    /** One at a time to each, on a thread of its own, since sending to a silent member blocks. */
    private void ping(Node member, Set<UUID> processes) {
        if (beingPinged.add(member.process())) {
            pingThreads.execute(() -> {
                try {
                    lease.ask(member.process(), processes, () -> calls.call(member, new Ping(processes)));
                } catch (RuntimeException silent) {
                    // No grant is all that this means.
                } finally {
                    beingPinged.remove(member.process());
                }
            });
        }
    }

    private boolean await(BooleanSupplier condition) {
        Waits.until(() -> lease.isWaiting() || condition.getAsBoolean(), PATIENCE);
        return condition.getAsBoolean();
    }
}
