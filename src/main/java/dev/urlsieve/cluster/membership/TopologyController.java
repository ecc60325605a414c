package dev.urlsieve.cluster.membership;

import dev.urlsieve.cluster.rpc.Calls;
import java.util.List;
import java.util.function.IntConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the decisions that Ignite leaves to an operator, in the cases where they are safe. */
public final class TopologyController {
    private static final Logger LOG = LoggerFactory.getLogger(TopologyController.class);
    private static final int EXIT_CUT_OFF = 3;

    private final Membership membership;
    private final Calls calls;
    private final ClusterSettings settings;
    private final SplitWatch splits = new SplitWatch();
    private String lastLogged = "";

    public TopologyController(Membership membership, Calls calls, ClusterSettings settings) {
        this.membership = membership;
        this.calls = calls;
        this.settings = settings;
    }

    public void act(MemberFolder folder, IntConsumer exit, Runnable emptyLostShards) {
        Roster roster = membership.roster();
        membership.departing.values().removeIf(departure -> departure.isOver(roster));
        log(roster);
        if (!roster.isNew()) {
            folder.remember(List.copyOf(roster.all().values()));
        }
        if (splits.isSplit(roster)) {
            LOG.error(
                    "This member is cut off from others that are running. It exits, and joins them when it is started again.");
            exit.accept(EXIT_CUT_OFF);
        } else if (!roster.isActive()) {
            startOnceAllAreThere(roster);
        } else if (membership.lease.mustStop()) {
            LOG.error(
                    "The cluster stops until all its members are back, as the newest copy of some data may be on one that is down.");
            membership.topology.setActive(false);
        } else {
            if (roster.oldest().isLocal()) {
                placeData(roster);
            }
            // In this order, as a departure is noted before its loss.
            if (folder.isLossAccepted()
                    && membership.departing.isEmpty()
                    && roster.missing().isEmpty()
                    && membership.holdsLease()) {
                emptyLostShards.run();
                folder.noteLossMadeGood();
            }
        }
    }

    /** Any member that is missing may be the one with the newest data. */
    private void startOnceAllAreThere(Roster roster) {
        boolean mayStart = roster.isNew()
                ? settings.members().stream().anyMatch(founder -> Addresses.areSame(founder, settings.address()))
                : roster.oldest().isLocal();
        if (mayStart && roster.awaited(settings.members()).isEmpty()) {
            // A member that didn't know of a departure would stop the cluster again, to wait for it.
            membership
                    .departing
                    .values()
                    .forEach(departure -> calls.callAll(membership.roster().online(), departure));
            membership.topology.setActive(true);
        }
    }

    private void placeData(Roster roster) {
        // A newcomer that can't be reached is dropped before it has been enrolled.
        boolean takesNewcomers = roster.hasNewcomers() && membership.holdsLease() && membership.lease.allAgree(roster);
        if (takesNewcomers || !roster.givenUp().isEmpty()) {
            membership.topology.enrol((takesNewcomers ? roster.all() : roster.enrolled()).keySet());
        }
        if (roster.missing().isEmpty()) {
            membership.topology.resetLostPartitions();
        }
    }

    private void log(Roster roster) {
        String state = roster.awaited(settings.members()).isEmpty() ? "All members are up." : membership.whomItAwaits();
        state += membership.describeSick(roster);
        if (!state.equals(lastLogged)) {
            LOG.info("{}", state);
            lastLogged = state;
        }
    }
}
