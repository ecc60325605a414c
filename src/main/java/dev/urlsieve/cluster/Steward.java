package dev.urlsieve.cluster;

import com.google.common.base.Stopwatch;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.apache.ignite.cluster.ClusterState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the decisions that Ignite leaves to an operator, in the cases where they are safe. */
final class Steward {
    private static final Logger LOG = LoggerFactory.getLogger(Steward.class);
    private static final int PROBE_TIMEOUT_MILLIS = 1_000;

    /** Longer than a member takes from opening its port to joining. */
    private static final Duration SPLIT_AFTER = Duration.ofSeconds(30);

    private static final int EXIT_CUT_OFF = 3;

    private final Member self;
    private final RateLimiter probes = RateLimiter.create(0.2);
    private final Stopwatch split = Stopwatch.createUnstarted();
    private String lastLogged = "";

    Steward(Member self) {
        this.self = self;
    }

    void act() {
        Roster roster = self.roster();
        logChange(self.lease.isWaiting() || !roster.missing().isEmpty() ? self.whomItAwaits() : "All members are up.");
        if (!roster.isActive()) {
            startOnceAllAreThere(roster);
        } else if (roster.oldest().isLocal()) {
            if (roster.missing().isEmpty()) {
                resumeLostPartitions();
            }
            if (self.lease.isHeld() && !roster.newcomers().isEmpty()) {
                self.ignite.cluster().setBaselineTopology(roster.all());
            }
        }
        if (!roster.enrolled().isEmpty()) {
            rememberAddresses(roster);
        }
        exitIfSplit(roster);
    }

    /** Only once all their owners are back, or given up, or the newest copy could be passed over. */
    void resumeLostPartitions() {
        if (self.shardLogs.hasLostPartitions() || self.commonLogs.hasLostPartitions()) {
            self.ignite.resetLostPartitions(List.of(IgniteSetup.SHARDS, IgniteSetup.COMMON));
        }
    }

    /** Any member that is missing may be the one with the newest data. */
    private void startOnceAllAreThere(Roster roster) {
        List<HostAndPort> founders = self.settings.members();
        boolean mayStart = roster.enrolled().isEmpty()
                ? founders.stream().anyMatch(founder -> Addresses.areSame(founder, self.settings.address()))
                : roster.oldest().isLocal();
        if (mayStart && roster.awaited(founders).isEmpty()) {
            self.ignite.cluster().state(ClusterState.ACTIVE);
        }
    }

    /** Two parts of a cluster never merge again. So a part that is waiting for members which are running starts over. */
    private void exitIfSplit(Roster roster) {
        if (!probes.tryAcquire()) {
            return;
        }
        if (!self.lease.isWaiting()
                || roster.missing().stream().map(Roster::addressOf).noneMatch(address -> isStranger(address, roster))) {
            split.reset();
        } else if (!split.isRunning()) {
            split.start();
        } else if (split.elapsed().compareTo(SPLIT_AFTER) > 0) {
            LOG.error(
                    "This member is cut off from others that are running. It exits, and joins them when it is started again.");
            self.exit.accept(EXIT_CUT_OFF);
        }
    }

    /** Not a replacement that has joined from the same address. */
    private static boolean isStranger(HostAndPort address, Roster roster) {
        if (roster.online().stream().anyMatch(member -> Addresses.areSame(address, Roster.addressOf(member)))) {
            return false;
        }
        try (Socket socket = new Socket()) {
            socket.connect(Addresses.resolve(address), PROBE_TIMEOUT_MILLIS);
            return true;
        } catch (IOException down) {
            return false;
        }
    }

    private void rememberAddresses(Roster roster) {
        try {
            self.folder.remember(roster.all().stream().map(Roster::addressOf).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void logChange(String state) {
        if (!state.equals(lastLogged)) {
            LOG.info("{}", state);
            lastLogged = state;
        }
    }
}
