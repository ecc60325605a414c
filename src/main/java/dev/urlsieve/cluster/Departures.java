package dev.urlsieve.cluster;

import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.ignite.IgniteCluster;
import org.apache.ignite.cluster.BaselineNode;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.cluster.ClusterState;
import org.jspecify.annotations.Nullable;

/** Takes members out of the cluster for good. */
final class Departures {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration WAIT_TO_SETTLE = Duration.ofSeconds(20);

    private record Exit() implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.exit.accept(0);
            return true;
        }
    }

    /** For a member that is asked to remove itself, and can't see that through. */
    private record DropLater(String id, boolean acceptsLoss) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.inBackground(() -> member.departures.dropOnceGone(id, acceptsLoss));
            return true;
        }
    }

    private final Member self;

    /** Ignite can drop no member until it has started, and must not start before all are there or given up. */
    private final Set<String> givenUp = ConcurrentHashMap.newKeySet();

    Departures(Member self) {
        this.self = self;
    }

    boolean isGivenUp(BaselineNode member) {
        return givenUp.contains(Roster.idOf(member));
    }

    void remove(String id, boolean acceptsLoss) {
        Roster roster = self.roster();
        if (roster.all().stream().noneMatch(member -> Roster.idOf(member).equals(id))) {
            throw new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "There is no member '" + Refusal.excerpt(id) + "'. GET /v1/cluster lists their ids.");
        }
        ClusterNode running = roster.find(id).orElse(null);
        if (running != null && (self.lease.isWaiting() || roster.online().size() == 1)) {
            throw conflict(
                    "A running member can leave only a cluster that is serving and has others. Stop it instead.");
        }
        String risk = acceptsLoss ? null : risk(running != null);
        if (risk != null) {
            throw conflict(risk + " Data could be lost. To go on all the same, add ?acceptDataLoss=true.");
        }
        if (running != null && running.isLocal()) {
            ClusterNode other = roster.online().stream()
                    .filter(member -> !member.isLocal())
                    .findFirst()
                    .orElseThrow();
            self.calls.call(other, new DropLater(id, acceptsLoss));
            self.exit.accept(0);
            return;
        }
        // Ignite drops no member while it runs. The others copy its data from each other.
        if (running != null) {
            self.calls.call(running, new Exit());
        }
        dropOnceGone(id, acceptsLoss);
    }

    private @Nullable String risk(boolean isRunning) {
        if (self.lease.isWaiting() || self.shardLogs.hasLostPartitions()) {
            return "The newest copy of some data may be on a member that is down.";
        }
        if (isRunning && self.roster().missing().size() >= self.backups()) {
            return "This member may have the only copy of some data.";
        }
        return isRunning && !Waits.until(self::isSettled, WAIT_TO_SETTLE)
                ? "Data is still moving; wait until the cluster is settled."
                : null;
    }

    private synchronized void dropOnceGone(String id, boolean acceptsLoss) {
        if (!Waits.until(() -> self.roster().find(id).isEmpty(), PATIENCE)) {
            throw Refusal.unavailable("The member has not stopped yet. Retry.");
        }
        givenUp.add(id);
        IgniteCluster cluster = self.ignite.cluster();
        Roster roster = self.roster();
        boolean areAllThere = roster.missing().stream().allMatch(this::isGivenUp);
        if (!roster.isActive() && !areAllThere) {
            return;
        }
        try {
            cluster.state(ClusterState.ACTIVE);
            if (areAllThere && acceptsLoss) {
                self.steward.resumeLostPartitions();
            }
            cluster.setBaselineTopology(Stream.concat(
                            roster.online().stream(), roster.missing().stream().filter(member -> !isGivenUp(member)))
                    .toList());
        } finally {
            givenUp.clear();
        }
        if (areAllThere) {
            Waits.until(self.lease::isHeld, PATIENCE);
        }
        if (areAllThere && acceptsLoss) {
            self.retries.run(this::emptyLostShards);
        }
    }

    private void emptyLostShards() {
        self.steward.resumeLostPartitions();
        self.catalog.read().values().stream()
                .filter(entry -> entry.state() == CatalogEntry.State.LIVE && !entry.isBlacklist())
                .flatMap(entry -> entry.logs().stream())
                .forEach(log -> self.shardLogs
                        .cache()
                        .putIfAbsent(LogKeys.head(log), LogHead.first(0).encode()));
    }

    private static Refusal conflict(String detail) {
        return new Refusal(Refusal.Kind.CONFLICT, detail);
    }
}
