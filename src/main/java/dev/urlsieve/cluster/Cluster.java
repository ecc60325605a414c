package dev.urlsieve.cluster;

import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.cluster.membership.ClusterStatus;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Waits;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.Unavailable;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.storage.file.DataFolder;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cluster mode, as the rest of the service sees it: a store of filters, and the calls about its members. */
public final class Cluster implements FilterStore, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final String LOADING = "This member is loading its filters. Retry once readiness is up.";
    private static final Duration WAIT_FOR_LOAD = Duration.ofSeconds(2);

    private final ClusterSettings settings;
    private final DataFolder data;
    private final MemberFolder folder;
    private final Resources resources;
    private final IntConsumer exit;
    private final Seat seat;

    /** Joins nothing yet. {@code exit} begins to stop the process with a status, and returns. */
    public Cluster(ClusterSettings settings, DataFolder data, Resources resources, IntConsumer exit)
            throws IOException {
        this.settings = settings;
        this.data = data;
        this.folder = new MemberFolder(data.forMember());
        this.resources = resources;
        this.exit = exit;
        seat = new Seat(settings, folder, exit);
    }

    /** Waits for as long as members are missing. */
    @Override
    public void open(Follower follower) {
        LOG.info("Member {} at {} is looking for {}", folder.memberId, settings.address(), settings.members());
        seat.take(giveWay -> new Member(settings, folder, resources, follower, exit, giveWay));
        Waits.until(this::isCurrent, Duration.ofNanos(Long.MAX_VALUE));
    }

    @Override
    public boolean isNew() {
        return data.isNew() && member().membership.isFounder();
    }

    @Override
    public void markUsed() {
        data.markUsed();
    }

    @Override
    public boolean mayHave(String name) {
        return member().directory.mayHave(name);
    }

    @Override
    public void checkCurrent() {
        Member member = member();
        member.membership.checkLease();
        if (!Waits.until(member.upkeep::isLoaded, WAIT_FOR_LOAD)) {
            throw Refusal.unavailable(LOADING);
        }
    }

    @Override
    public boolean isCurrent() {
        Member member = seat.member();
        return member != null && member.membership.holdsLease() && member.upkeep.isLoaded();
    }

    /** Null if it is. This never waits. */
    public @Nullable String whyNotReady() {
        Member member = seat.member();
        String diskTrouble = folder.diskWatch.trouble();
        if (diskTrouble != null) {
            return "This member's disk " + diskTrouble + ".";
        }
        if (member == null) {
            return seat.whyNotJoined();
        }
        if (!member.membership.holdsLease()) {
            return member.membership.whyNoLease();
        }
        return member.upkeep.isLoaded() ? null : LOADING;
    }

    public ClusterStatus status() {
        return unlessChanging(() -> ClusterStatus.of(folder.memberId, member().membership));
    }

    public void removeMember(String id, boolean acceptDataLoss) {
        unlessChanging(() -> {
            member().departures.remove(id, acceptDataLoss);
            return true;
        });
    }

    @Override
    public boolean isOursToFetch(@Nullable String feed) {
        return joined().filter(member -> member.membership.holdsLease()
                        && member.membership.roster().isOursToFetch(feed))
                .isPresent();
    }

    public long sentBytes() {
        return joined().map(member -> member.node.sentBytes()).orElse(0L);
    }

    @Override
    public @Nullable String whyUnavailable(String name) {
        return member().directory.whyUnavailable(name);
    }

    @Override
    public List<Unavailable> unavailable() {
        return joined().map(member -> member.directory.unavailable()).orElse(List.of());
    }

    @Override
    public boolean isFailing(String name) {
        return joined().filter(member -> member.upkeep.isFailing(name)).isPresent();
    }

    @Override
    public Draft draft(String name, FilterDefinition definition, @Nullable DataInputStream backup) {
        return member().drafts.draft(name, definition, backup);
    }

    @Override
    public void replace(String name, FilterDefinition definition, @Nullable DataInputStream contents) {
        member().drafts.replace(name, definition, contents);
    }

    @Override
    public void redefine(String name, UnaryOperator<FilterDefinition> change) {
        member().drafts.redefine(name, change);
    }

    @Override
    public void catchUp() {
        member().drafts.catchUp();
    }

    @Override
    public Backups.Backup backup(String name) {
        return member().directory.backup(name);
    }

    @Override
    public void delete(String name) {
        member().drafts.delete(name);
    }

    @Override
    public void close() {
        seat.close();
    }

    private Member member() {
        return joined().orElseThrow(() -> Refusal.unavailable(seat.whyNotJoined()));
    }

    private Optional<Member> joined() {
        return Optional.ofNullable(seat.member());
    }

    private static <T> T unlessChanging(Supplier<T> work) {
        try {
            return work.get();
        } catch (RetryableClusterException e) {
            LOG.warn("A call about the cluster failed", e);
            throw Refusal.unavailable("The cluster is changing. Retry.");
        }
    }
}
