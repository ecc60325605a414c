package dev.urlsieve.cluster;

import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ignite.cluster.ClusterNode;
import org.jspecify.annotations.Nullable;

/** Marks members as gone for good. The {@link TopologyController} then drops them, and the rest copy their data from each other. */
final class Departures {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration WAIT_TO_SETTLE = Duration.ofSeconds(20);

    /** @param process the one that is to exit; null for a member that was down */
    private record Departure(String id, @Nullable UUID process, boolean acceptsLoss) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.departures.pending.put(id, this);
            return true;
        }
    }

    private record Decide(String id, boolean acceptsLoss) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.departures.decide(id, acceptsLoss);
            return true;
        }
    }

    private record Exit() implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.exit.accept(0);
            return true;
        }
    }

    private final Member self;
    private final Map<String, Departure> pending = new ConcurrentHashMap<>();

    Departures(Member self) {
        this.self = self;
    }

    Set<String> ids() {
        return pending.keySet();
    }

    boolean isLossAccepted() {
        return pending.values().stream().anyMatch(Departure::acceptsLoss);
    }

    /** Forgets those that are done, and those of members that have come back instead. */
    void prune(Roster roster) {
        pending.values()
                .removeIf(departure -> roster.find(departure.id)
                        .map(running -> !running.id().equals(departure.process))
                        .orElseGet(() -> !roster.givenUp().contains(departure.id)));
    }

    /** A member that didn't know would stop the cluster again, to wait for them. */
    void tellAll() {
        pending.values().forEach(self.calls::callAll);
    }

    void remove(String id, boolean acceptsLoss) {
        self.calls.call(self.roster().oldest(), new Decide(id, acceptsLoss));
        // Ignite drops no member while it runs.
        Optional<ClusterNode> running = self.roster().find(id);
        running.ifPresent(member -> self.calls.call(member, new Exit()));
        if (running.filter(ClusterNode::isLocal).isEmpty() && !Waits.until(() -> isDoneOrBlocked(id), PATIENCE)) {
            throw Refusal.unavailable("The member is still being taken out. See GET /v1/cluster.");
        }
    }

    /** One at a time, on one member: two departures that are each safe may not be so together. */
    private synchronized void decide(String id, boolean acceptsLoss) {
        Departure decided = pending.get(id);
        if (decided != null) {
            self.calls.callAll(decided);
            return;
        }
        Roster roster = self.roster();
        if (roster.all().stream().noneMatch(member -> Roster.idOf(member).equals(id))) {
            throw new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "There is no member '" + Refusal.excerpt(id) + "'. GET /v1/cluster lists their ids.");
        }
        ClusterNode running = roster.find(id).orElse(null);
        String risk = acceptsLoss ? null : risk(running != null);
        if (running != null && (self.lease.isWaiting() || self.roster().online().size() == 1)) {
            throw conflict(
                    "A running member can leave only a cluster that is serving and has others. Stop it instead.");
        }
        if (risk != null) {
            throw conflict(risk + " Data could be lost. To go on all the same, add ?acceptDataLoss=true.");
        }
        self.calls.callAll(new Departure(id, running == null ? null : running.id(), acceptsLoss));
    }

    private boolean isDoneOrBlocked(String id) {
        Roster roster = self.roster();
        return (!pending.containsKey(id) && self.lease.isHeld())
                || (!roster.isActive() && !roster.missing().isEmpty());
    }

    private @Nullable String risk(boolean isRunning) {
        if (self.lease.isWaiting() || self.shardLogs.hasLostPartitions()) {
            return "The newest copy of some data may be on a member that is down.";
        }
        if (isRunning && !Waits.until(self::isSettled, WAIT_TO_SETTLE)) {
            return "Data is still moving; wait until the cluster is settled.";
        }
        return isRunning && self.roster().missing().size() >= self.backups()
                ? "This member may have the only copy of some data."
                : null;
    }

    private static Refusal conflict(String detail) {
        return new Refusal(Refusal.Kind.CONFLICT, detail);
    }
}
