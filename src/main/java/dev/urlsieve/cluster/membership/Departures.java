package dev.urlsieve.cluster.membership;

import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Calls;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Marks members as gone for good. The {@link TopologyController} then drops them, and the rest copy their data. */
public record Departures(Membership membership, Calls calls, MemberFolder folder, IntConsumer exit) {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration WAIT_TO_SETTLE = Duration.ofSeconds(20);

    /** @param process the one that is to exit; null for a member that was down */
    record Departure(String id, @Nullable UUID process, boolean acceptsLoss) implements Call.Notice<Departures> {
        @Override
        public void applyTo(Departures departures) {
            departures.membership.departing.put(id, this);
            if (acceptsLoss) {
                departures.folder.noteLossAccepted();
            }
        }

        /** Whether it is done, or the member has come back instead. */
        boolean isOver(Roster roster) {
            return roster.find(id)
                    .map(running -> !running.process().equals(process))
                    .orElseGet(() -> !roster.givenUp().contains(id));
        }
    }

    private record Decide(String id, boolean acceptsLoss) implements Call.Notice<Departures> {
        @Override
        public void applyTo(Departures departures) {
            departures.decide(id, acceptsLoss);
        }
    }

    private record Exit() implements Call.Notice<Departures> {
        @Override
        public void applyTo(Departures departures) {
            departures.exit.accept(0);
        }
    }

    public void remove(String id, boolean acceptsLoss) {
        new Deadline(membership::areAllWell)
                .await(() -> calls.call(membership.roster().oldest(), new Decide(id, acceptsLoss)));
        // Ignite drops no member while it runs.
        Optional<Node> running = membership.roster().find(id);
        running.ifPresent(member -> new Deadline(() -> false).await(() -> calls.call(member, new Exit())));
        if (running.filter(Node::isLocal).isEmpty() && !Waits.until(() -> isDoneOrBlocked(id), PATIENCE)) {
            throw Refusal.unavailable("The member is still being taken out. See GET /v1/cluster.");
        }
    }

    /** One at a time, on one member: two departures that are each safe may not be so together. */
    private synchronized void decide(String id, boolean acceptsLoss) {
        Departure decided = membership.departing.get(id);
        Departure departure = decided == null ? checked(id, acceptsLoss) : decided;
        calls.callAll(membership.roster().online(), departure);
    }

    private Departure checked(String id, boolean acceptsLoss) {
        Roster roster = membership.roster();
        if (!roster.all().containsKey(id)) {
            throw Refusal.notFound(
                    "There is no member '" + Refusal.excerpt(id) + "'. GET /v1/cluster lists their ids.");
        }
        Node running = roster.find(id).orElse(null);
        String risk = acceptsLoss ? null : risk(running != null);
        if (running != null
                && (membership.lease.isWaiting() || membership.roster().online().size() == 1)) {
            throw Refusal.conflict(
                    "A running member can leave only a cluster that is serving and has others. Stop it instead.");
        }
        if (risk != null) {
            throw Refusal.conflict(risk + " Data could be lost. To go on all the same, add ?acceptDataLoss=true.");
        }
        return new Departure(id, running == null ? null : running.process(), acceptsLoss);
    }

    private boolean isDoneOrBlocked(String id) {
        Roster roster = membership.roster();
        return (!membership.departing.containsKey(id)
                        && membership.holdsLease()
                        && membership.topology.isPlacementSaved())
                || (!roster.isActive() && !roster.missing().isEmpty());
    }

    private @Nullable String risk(boolean isRunning) {
        if (membership.lease.isWaiting() || membership.topology.hasLostShards()) {
            return "The newest copy of some data may be on a member that is down.";
        }
        if (isRunning && !Waits.until(membership::isDataAtRest, WAIT_TO_SETTLE)) {
            return "Data is still moving; wait until the cluster is settled.";
        }
        return isRunning && membership.roster().missing().size() >= membership.topology.backups()
                ? "This member may have the only copy of some data."
                : null;
    }
}
