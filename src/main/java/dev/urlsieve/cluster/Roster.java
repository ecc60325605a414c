package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCluster;
import org.apache.ignite.cluster.BaselineNode;
import org.apache.ignite.cluster.ClusterNode;

/**
 * The members at one moment, as this one sees them.
 *
 * @param version rises whenever a member comes or goes
 * @param online oldest first, with any that are still to be enrolled
 * @param enrolled those that data is placed on, up or not; none before a new cluster has begun
 * @param givenUp the ids of members that are down for good. Ignite has them still, but they don't count as enrolled
 */
record Roster(
        long version, boolean isActive, List<ClusterNode> online, List<BaselineNode> enrolled, Set<String> givenUp) {
    private static final String ADDRESS = "urlsieve.address";
    private static final String FEEDS = "urlsieve.feeds";

    static Map<String, String> attributes(ClusterSettings settings) {
        return Map.of(ADDRESS, settings.address().toString(), FEEDS, String.join(" ", settings.feeds()));
    }

    static Roster of(Ignite ignite, Set<String> departing) {
        IgniteCluster cluster = ignite.cluster();
        long version = cluster.topologyVersion();
        List<ClusterNode> online = cluster.forServers().nodes().stream()
                .sorted(Comparator.comparingLong(ClusterNode::order))
                .toList();
        Set<String> gone = Sets.difference(departing, Set.copyOf(Lists.transform(online, Roster::idOf)))
                .immutableCopy();
        Collection<BaselineNode> baseline = requireNonNullElse(cluster.currentBaselineTopology(), List.of());
        return new Roster(
                version,
                cluster.state().active(),
                online,
                baseline.stream().filter(member -> !gone.contains(idOf(member))).toList(),
                baseline.stream().map(Roster::idOf).filter(gone::contains).collect(Collectors.toSet()));
    }

    static String idOf(BaselineNode member) {
        return member.consistentId().toString();
    }

    static HostAndPort addressOf(BaselineNode member) {
        return HostAndPort.fromString(member.attribute(ADDRESS));
    }

    boolean isNew() {
        return enrolled.isEmpty() && givenUp.isEmpty();
    }

    ClusterNode oldest() {
        return online.get(0);
    }

    Optional<ClusterNode> find(String id) {
        return online.stream().filter(member -> idOf(member).equals(id)).findAny();
    }

    boolean isEnrolled(BaselineNode member) {
        return enrolled.stream().anyMatch(it -> it.consistentId().equals(member.consistentId()));
    }

    List<BaselineNode> missing() {
        return enrolled.stream().filter(member -> find(idOf(member)).isEmpty()).toList();
    }

    List<ClusterNode> newcomers() {
        return online.stream().filter(member -> !isEnrolled(member)).toList();
    }

    /** Those online, then those missing. */
    List<BaselineNode> all() {
        return Stream.concat(online.stream(), missing().stream()).toList();
    }

    int majority() {
        return enrolled.size() / 2 + 1;
    }

    boolean hasMajority() {
        return enrolled.size() - missing().size() >= majority();
    }

    /** Differs for each start of a member. */
    Set<UUID> processes() {
        return online.stream().map(ClusterNode::id).collect(Collectors.toSet());
    }

    /** The addresses that keep a cluster from starting. */
    List<HostAndPort> awaited(List<HostAndPort> founders) {
        if (isNew()) {
            return founders.stream().filter(founder -> !hasOnlineAt(founder)).toList();
        }
        return missing().stream().map(Roster::addressOf).toList();
    }

    boolean hasOnlineAt(HostAndPort address) {
        return online.stream().anyMatch(member -> Addresses.areSame(address, addressOf(member)));
    }

    /** The oldest that is configured for it, which changes only when that one goes. */
    boolean isOursToFetch(String feed) {
        return online.stream()
                .filter(member -> Splitter.on(' ')
                        .splitToList(member.<String>attribute(FEEDS))
                        .contains(feed))
                .findFirst()
                .map(ClusterNode::isLocal)
                .orElse(false);
    }
}
