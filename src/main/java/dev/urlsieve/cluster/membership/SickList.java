package dev.urlsieve.cluster.membership;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.urlsieve.cluster.rpc.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Members that Ignite counts as up, but whose data port or disk doesn't work. One of them stops every write, and Ignite
 * can resolve that only with ZooKeeper. So members that are well, and are a majority, drop it.
 *
 * <p>Time is counted in rounds of pings, so that a pause of this member is held against no other.
 */
final class SickList {
    static final int SICK_AFTER_ROUNDS = 10;
    static final int DROP_AFTER_ROUNDS = 30;

    /** When only the link between two members fails, each finds the other sick. The older one acts first. */
    private static final int ROUNDS_FOR_EACH_OLDER_MEMBER = 7;

    private final Map<UUID, Integer> roundsSinceWell = new HashMap<>();
    private final Map<UUID, Integer> roundsOutvoted = new HashMap<>();
    private final Map<UUID, String> diskTroubles = new HashMap<>();

    synchronized void beginRound(Roster roster) {
        roundsSinceWell.keySet().retainAll(roster.processes());
        diskTroubles.keySet().retainAll(roster.processes());
        roster.processes().forEach(process -> roundsSinceWell.merge(process, 1, Integer::sum));

        // A fault that hit most members counts against none, so the last to recover from it has time to.
        List<Node> well = well(roster);
        boolean isMajority = well.stream().anyMatch(Node::isLocal)
                && well.stream().filter(roster::isEnrolled).count() >= roster.majority();
        List<UUID> outvoted = isMajority ? Lists.transform(sick(roster), Node::process) : List.of();
        roundsOutvoted.keySet().retainAll(outvoted);
        outvoted.forEach(process -> roundsOutvoted.merge(process, 1, Integer::sum));
    }

    synchronized void noteAnswer(Node member, @Nullable String diskTrouble) {
        if (diskTrouble == null) {
            roundsSinceWell.put(member.process(), 0);
            diskTroubles.remove(member.process());
            roundsOutvoted.remove(member.process());
        } else {
            diskTroubles.put(member.process(), diskTrouble);
        }
    }

    synchronized List<Node> sick(Roster roster) {
        return past(SICK_AFTER_ROUNDS, roundsSinceWell, roster);
    }

    /** Those that this member should drop now. */
    synchronized List<Node> toDrop(Roster roster) {
        int olderMembers = Iterables.indexOf(well(roster), Node::isLocal);
        return past(
                DROP_AFTER_ROUNDS - SICK_AFTER_ROUNDS + Math.max(0, olderMembers) * ROUNDS_FOR_EACH_OLDER_MEMBER,
                roundsOutvoted,
                roster);
    }

    synchronized String describe(Node sick) {
        String diskTrouble = diskTroubles.get(sick.process());
        return diskTrouble == null
                ? "The data port " + Addresses.dataPortOf(sick.address()) + " gives no answer."
                : "The disk of the member at " + sick.address() + " " + diskTrouble + ".";
    }

    private List<Node> well(Roster roster) {
        List<Node> well = new ArrayList<>(roster.online());
        well.removeAll(sick(roster));
        return well;
    }

    private static List<Node> past(int rounds, Map<UUID, Integer> counts, Roster roster) {
        return roster.online().stream()
                .filter(member -> counts.getOrDefault(member.process(), 0) > rounds)
                .toList();
    }
}
