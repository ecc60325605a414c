package dev.urlsieve.cluster;

import com.google.common.net.HostAndPort;
import java.util.List;
import org.apache.ignite.cluster.ClusterState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the decisions that Ignite leaves to an operator, in the cases where they are safe. */
final class TopologyController {
    private static final Logger LOG = LoggerFactory.getLogger(TopologyController.class);
    private static final int EXIT_CUT_OFF = 3;

    private final Member self;
    private final SplitWatch splits = new SplitWatch();
    private String lastLogged = "";
    private boolean mustEmptyLostShards;

    TopologyController(Member self) {
        this.self = self;
    }

    void act() {
        Roster roster = self.roster();
        self.departures.prune(roster);
        log(roster);
        if (!roster.isNew()) {
            self.folder.remember(roster.all().stream().map(Roster::addressOf).toList());
        }
        if (splits.isSplit(roster)) {
            LOG.error(
                    "This member is cut off from others that are running. It exits, and joins them when it is started again.");
            self.exit.accept(EXIT_CUT_OFF);
        } else if (!roster.isActive()) {
            startOnceAllAreThere(roster);
        } else if (self.lease.mustStop()) {
            self.ignite.cluster().state(ClusterState.INACTIVE);
        } else if (roster.oldest().isLocal()) {
            placeData(roster);
        }
    }

    /** Any member that is missing may be the one with the newest data. */
    private void startOnceAllAreThere(Roster roster) {
        List<HostAndPort> founders = self.settings.members();
        boolean mayStart = roster.isNew()
                ? founders.stream().anyMatch(founder -> Addresses.areSame(founder, self.settings.address()))
                : roster.oldest().isLocal();
        if (mayStart && roster.awaited(founders).isEmpty()) {
            self.departures.tellAll();
            self.ignite.cluster().state(ClusterState.ACTIVE);
        }
    }

    private void placeData(Roster roster) {
        if (!roster.givenUp().isEmpty()
                || (self.lease.isHeld() && !roster.newcomers().isEmpty())) {
            mustEmptyLostShards |= self.departures.isLossAccepted();
            self.ignite.cluster().setBaselineTopology(roster.all());
        }
        if (!roster.missing().isEmpty()) {
            return;
        }
        if (self.shardLogs.hasLostPartitions() || self.commonLogs.hasLostPartitions()) {
            self.ignite.resetLostPartitions(List.of(IgniteSetup.SHARDS, IgniteSetup.COMMON));
        }
        if (mustEmptyLostShards) {
            self.catalog.read().values().stream()
                    .filter(entry -> entry.state() == CatalogEntry.State.LIVE && !entry.isBlacklist())
                    .flatMap(entry -> entry.logs().stream())
                    .forEach(self.shardLogs::createUnlessThere);
            mustEmptyLostShards = false;
        }
    }

    private void log(Roster roster) {
        String state = roster.awaited(self.settings.members()).isEmpty() ? "All members are up." : self.whomItAwaits();
        if (!state.equals(lastLogged)) {
            LOG.info("{}", state);
            lastLogged = state;
        }
    }
}
