package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.NotAdmittedException;
import dev.urlsieve.cluster.membership.Waits;
import dev.urlsieve.filter.Daemons;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets this process into its cluster, and again if it turns out to have begun one that the others can't join. */
final class Seat {
    private static final Logger LOG = LoggerFactory.getLogger(Seat.class);
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Duration DISK_PROBES = Duration.ofSeconds(1);

    /** A member that is joining can't yet tell the others that its disk has stalled, and they would wait for it. */
    private static final Duration LONGEST_STALL = Duration.ofSeconds(15);

    private static final int EXIT_FAILED = 4;

    private final ClusterSettings settings;
    private final MemberFolder folder;
    private final IntConsumer exit;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(4, Daemons.named("seat"));
    private final BlockingQueue<HostAndPort> betterInformed = new LinkedBlockingQueue<>();
    private volatile @Nullable Member member;
    private volatile String whyNotJoined;

    Seat(ClusterSettings settings, MemberFolder folder, IntConsumer exit) {
        this.settings = settings;
        this.folder = folder;
        this.exit = exit;
        whyNotJoined = lookingFor();
    }

    /** Returns once it has joined. Each new member is given a way to report one that knows of later changes. */
    void take(Function<Consumer<HostAndPort>, Member> newMember) {
        folder.diskWatch.probe();
        Daemons.repeat(threads, DISK_PROBES, folder.diskWatch::probe);
        Daemons.repeat(threads, DISK_PROBES, () -> {
            if (member == null && folder.diskWatch.isStalledFor(LONGEST_STALL)) {
                // On another thread, since the log may be on that disk.
                threads.execute(() -> LOG.error("This member exits, as its disk has stopped answering."));
                Uninterruptibles.sleepUninterruptibly(DISK_PROBES);
                Runtime.getRuntime().halt(EXIT_FAILED);
            }
        });
        join(newMember);
        threads.execute(() -> {
            try {
                while (!threads.isShutdown()) {
                    giveWayTo(Uninterruptibles.takeUninterruptibly(betterInformed));
                    join(newMember);
                }
            } catch (RuntimeException e) {
                LOG.error("This member could not join again", e);
                exit.accept(EXIT_FAILED);
            }
        });
    }

    @Nullable
    Member member() {
        return member;
    }

    String whyNotJoined() {
        return whyNotJoined;
    }

    void close() {
        threads.shutdown();
        Optional.ofNullable(member).ifPresent(Member::close);
    }

    private void join(Function<Consumer<HostAndPort>, Member> newMember) {
        while (member == null) {
            String diskTrouble = folder.diskWatch.isStillTooSmall()
                    ? "had too little room for a blacklist, and has no more now. Free some, or delete cluster/too-little-room to try again"
                    : folder.diskWatch.trouble();
            if (diskTrouble != null) {
                waitBecause("This member can't join, as its disk " + diskTrouble + ".", RETRY);
                continue;
            }
            try {
                member = newMember.apply(betterInformed::add);
            } catch (NotAdmittedException refused) {
                if (refused.isForGood) {
                    LOG.error("{}", refused.getMessage());
                    // With a failure, a supervisor would start it again for ever.
                    exit.accept(0);
                    Waits.until(() -> false, Duration.ofNanos(Long.MAX_VALUE));
                }
                waitBecause(String.valueOf(refused.getMessage()), RETRY);
            }
        }
        whyNotJoined = lookingFor();
    }

    private void giveWayTo(HostAndPort other) {
        Member outdated = requireNonNull(member);
        member = null;
        outdated.close();
        // Long enough for the other to try again, find none who turn it away, and begin the cluster itself.
        waitBecause(
                "The member at " + other + " knows of later changes to the cluster. This one will join through it.",
                RETRY.multipliedBy(3));
        betterInformed.clear();
    }

    private void waitBecause(String why, Duration pause) {
        whyNotJoined = why;
        LOG.warn("{}", why);
        Uninterruptibles.sleepUninterruptibly(pause);
    }

    private String lookingFor() {
        return "This member is looking for its cluster at " + Joiner.on(", ").join(settings.members()) + ".";
    }
}
