package dev.urlsieve.cluster.membership;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.rpc.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The members at one moment, as this one sees them.
 *
 * @param version rises whenever a member comes or goes
 * @param online oldest first, with any that are still to be enrolled
 * @param enrolled by id, those that data is placed on, up or not; none before a new cluster has begun
 * @param givenUp the ids of members that are down for good. Data is still placed on them, but they aren't in enrolled
 */
public record Roster(
        long version, boolean isActive, List<Node> online, Map<String, HostAndPort> enrolled, Set<String> givenUp) {
    Roster givingUp(Set<String> departing) {
        Set<String> gone = Set.copyOf(Sets.intersection(missing().keySet(), departing));
        return new Roster(version, isActive, online, Maps.filterKeys(enrolled, id -> !gone.contains(id)), gone);
    }

    boolean isNew() {
        return enrolled.isEmpty() && givenUp.isEmpty();
    }

    public Node oldest() {
        return online.get(0);
    }

    Optional<Node> find(String id) {
        return online.stream().filter(member -> member.id().equals(id)).findAny();
    }

    Map<String, HostAndPort> missing() {
        return Maps.filterKeys(enrolled, id -> find(id).isEmpty());
    }

    boolean isEnrolled(Node member) {
        return enrolled.containsKey(member.id());
    }

    boolean hasNewcomers() {
        return !online.stream().allMatch(this::isEnrolled);
    }

    /** Those online, then those missing. */
    Map<String, HostAndPort> all() {
        Map<String, HostAndPort> all = new LinkedHashMap<>();
        online.forEach(member -> all.put(member.id(), member.address()));
        all.putAll(missing());
        return all;
    }

    int majority() {
        return enrolled.size() / 2 + 1;
    }

    boolean hasMajority() {
        return enrolled.size() - missing().size() >= majority();
    }

    public Set<UUID> processes() {
        return online.stream().map(Node::process).collect(Collectors.toSet());
    }

    /** The addresses that keep a cluster from starting. */
    List<HostAndPort> awaited(List<HostAndPort> founders) {
        return isNew()
                ? founders.stream().filter(founder -> !hasOnlineAt(founder)).toList()
                : List.copyOf(missing().values());
    }

    boolean hasOnlineAt(HostAndPort address) {
        return online.stream().anyMatch(member -> Addresses.areSame(address, member.address()));
    }

    /** The oldest that is configured for it, which changes only when that one goes. */
    public boolean isOursToFetch(@Nullable String feed) {
        return online.stream()
                .filter(member -> feed == null || member.feeds().contains(feed))
                .findFirst()
                .map(Node::isLocal)
                .orElse(false);
    }
}
