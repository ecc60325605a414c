package dev.urlsieve.cluster.membership;

import com.google.common.base.Stopwatch;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.RateLimiter;
import java.time.Duration;

/** Two parts of a cluster never merge again. So a member that waits for others which are running must start over. */
public final class SplitWatch {

    /** Longer than a member takes from opening its port to joining. */
    private static final Duration SPLIT_AFTER = Duration.ofSeconds(30);

    private final RateLimiter probes = RateLimiter.create(0.2);
    private final Stopwatch apart = Stopwatch.createUnstarted();

    boolean isSplit(Roster roster) {
        if (probes.tryAcquire()) {
            if (roster.isActive()
                    || roster.missing().values().stream().noneMatch(address -> runsApart(address, roster))) {
                apart.reset();
            } else if (!apart.isRunning()) {
                apart.start();
            } else {
                return apart.elapsed().compareTo(SPLIT_AFTER) > 0;
            }
        }
        return false;
    }

    /** Not so for a replacement that has joined from the same address. */
    private static boolean runsApart(HostAndPort address, Roster roster) {
        return !roster.hasOnlineAt(address) && Addresses.isListening(address);
    }
}
