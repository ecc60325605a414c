package dev.urlsieve.cluster.membership;

import com.google.common.base.Joiner;
import com.google.common.base.Ticker;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Keeps this member's {@link Lease} renewed, and tells the rest of it who is up and when it may answer. */
public final class Membership {
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    /** How many enrolled members are down, in the roster of this version. */
    public record Absence(long version, int members) {}

    final Topology topology;
    final DiskWatch disk;
    final SickList sickList = new SickList();
    final Lease lease;

    /** By member's id. */
    final Map<String, Departures.Departure> departing = new ConcurrentHashMap<>();

    private final Arrivals arrivals;
    private final ClusterSettings settings;
    private volatile Absence absence = new Absence(0, 0);
    private volatile boolean isClosed;

    public Membership(Topology topology, Ticker clock, DiskWatch disk, ClusterSettings settings) {
        this.topology = topology;
        this.disk = disk;
        this.settings = settings;
        lease = new Lease(clock);
        arrivals = new Arrivals(clock, topology.joinedWhileActive());
    }

    public HostAndPort address() {
        return settings.address();
    }

    /** Never waits. */
    public Roster roster() {
        return topology.roster().givingUp(departing.keySet());
    }

    /** Whether it has been a member since the cluster began, and no other has come or gone. */
    public boolean isFounder() {
        Roster roster = roster();
        return topology.hasFirstMembers()
                && roster.online().stream().anyMatch(member -> member.isLocal() && roster.isEnrolled(member));
    }

    /** As of the latest {@link #awaitSettled}, or later. */
    public Absence absence() {
        return absence;
    }

    /** Never waits. */
    public boolean holdsLease() {
        return lease.isHeld() && arrivals.isSelfCompared();
    }

    /** Before an answer. It sits out a lapse, such as a long collection causes. */
    public boolean awaitLease() {
        return holdsLease() || await(this::holdsLease);
    }

    public void checkLease() {
        if (!awaitLease()) {
            throw Refusal.unavailable(whyNoLease());
        }
    }

    /** Before a change is stored, so that a minority stores none, and again before it is acknowledged. */
    public void awaitSettled() {
        if (!await(() ->
                lease.isSettledAt(topology.version()) && arrivals.isSelfCompared() && topology.isPlacementSaved())) {
            throw new RetryableClusterException("the members don't agree on who is up");
        }
    }

    public String whyNoLease() {
        return "This member is not in touch with a majority of its cluster. " + whomItAwaits() + describeSick(roster());
    }

    /** From one thread, each {@link Lease#BEAT}. */
    public void beat(Runnable forgetAll) {
        Roster roster = roster();
        absence = new Absence(
                roster.version(), roster.missing().size() + roster.givenUp().size());
        arrivals.observe(roster, topology.isExchanged(roster.version()), time -> lease.allAgreeSince(roster, time));
        lease.observe(roster, () -> mayServeStaleCopy(roster), forgetAll);
        if (!lease.isWaiting()) {
            topology.isPlacementSaved();
        }
    }

    public void close() {
        lease.end();
        isClosed = true;
    }

    /** Sentences to append, or none. */
    String describeSick(Roster roster) {
        String sick = sickList.sick(roster).stream()
                .map(member -> " " + sickList.describe(member))
                .collect(Collectors.joining());
        return sick.isEmpty() ? "" : sick + " This member's own data port is " + Addresses.dataPortOf(address()) + ".";
    }

    boolean areAllWell() {
        return holdsLease() && sickList.sick(roster()).isEmpty();
    }

    /** With no backups there is no second copy to be stale. */
    private boolean mayServeStaleCopy(Roster roster) {
        int backups = roster.missing().isEmpty() ? 0 : topology.backups();
        return backups > 0 && (topology.hasLostShards() || arrivals.mayLackCurrentCopy(roster, backups));
    }

    boolean isDataAtRest() {
        return !lease.isWaiting()
                && topology.isRebalanced()
                && departing.isEmpty()
                && !roster().hasNewcomers()
                && arrivals.inDoubt(roster()) == 0
                && sickList.sick(roster()).isEmpty()
                && !topology.hasLostShards();
    }

    String whomItAwaits() {
        if (isClosed) {
            return "It is stopping.";
        }
        List<HostAndPort> awaited = roster().awaited(settings.members());
        return awaited.isEmpty()
                ? "No member is known to be missing."
                : "Waiting for the members at " + Joiner.on(", ").join(awaited) + ".";
    }

    private boolean await(BooleanSupplier condition) {
        Waits.until(() -> lease.isWaiting() || condition.getAsBoolean(), PATIENCE);
        return condition.getAsBoolean();
    }
}
