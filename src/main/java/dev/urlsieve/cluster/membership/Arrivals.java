package dev.urlsieve.cluster.membership;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ticker;
import dev.urlsieve.cluster.rpc.Node;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Ignite compares a returning member's copies with the others' once, as it joins or the cluster starts. If the member
 * with the current copy dies just then, the stale one passes for current. So until that comparison is known to have
 * included everyone, a returning member gives no answers, and its copies count as missing.
 */
final class Arrivals {
    private final Ticker clock;
    private final boolean joinedWhileActive;

    /** The processes whose copies are current, or known to Ignite as stale. Null before the first look. */
    private volatile @Nullable Set<UUID> compared;

    private volatile boolean isSelfCompared;
    private long exchangedVersion = -1;
    private long exchangedAt;

    Arrivals(Ticker clock, boolean joinedWhileActive) {
        this.clock = clock;
        this.joinedWhileActive = joinedWhileActive;
    }

    /**
     * From one thread, at each beat.
     *
     * @param isExchanged whether Ignite has finished its exchange for this roster
     * @param allAgreeSince whether every member has confirmed this roster, when asked at that time or later. One that
     *     the exchange went on without would by then be gone from the coordinator's
     */
    void observe(Roster roster, boolean isExchanged, LongPredicate allAgreeSince) {
        if (!isExchanged || !roster.isActive()) {
            exchangedVersion = -1;
        } else if (exchangedVersion != roster.version()) {
            exchangedVersion = roster.version();
            exchangedAt = clock.read();
        }
        boolean areAllCompared = exchangedVersion >= 0 && allAgreeSince.test(exchangedAt);
        Set<UUID> before = compared;
        Set<UUID> now = new HashSet<>();
        for (Node member : roster.online()) {
            boolean wasCompared =
                    before == null ? joinedWhileActive && !member.isLocal() : before.contains(member.process());
            // A newcomer has no copies.
            if (roster.isActive() && (areAllCompared || wasCompared || !roster.isEnrolled(member))) {
                now.add(member.process());
            }
        }
        compared = now;
        isSelfCompared =
                roster.online().stream().anyMatch(member -> member.isLocal() && now.contains(member.process()));
    }

    boolean isSelfCompared() {
        return isSelfCompared;
    }

    /** How many members are up, but may have stale copies that pass for current. */
    long inDoubt(Roster roster) {
        Set<UUID> known = requireNonNullElse(compared, Set.of());
        return roster.online().stream()
                .filter(member -> !known.contains(member.process()))
                .count();
    }

    /** Whether some shard may have no copy left but those in doubt. */
    boolean mayLackCurrentCopy(Roster roster, int backups) {
        int missing = roster.missing().size();
        return missing > 0 && inDoubt(roster) > 0 && missing + inDoubt(roster) > backups;
    }
}
