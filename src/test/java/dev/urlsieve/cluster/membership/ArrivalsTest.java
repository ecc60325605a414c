package dev.urlsieve.cluster.membership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.testing.ManualClock;
import dev.urlsieve.testing.Nodes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** As member a of five sees it. */
class ArrivalsTest {
    private final ManualClock clock = new ManualClock();
    private Arrivals arrivals = new Arrivals(clock.asTicker(), false);
    private long version;
    private Roster roster;

    @Test
    void aReturningMemberCountsAsMissingUntilAllHaveAgreedAfterItsExchange() {
        settle("abcd");
        see("abcde", true, false);

        see("abce", true, false);

        assertThat(arrivals.mayLackCurrentCopy(roster, 1)).isTrue();
        assertThat(arrivals.mayLackCurrentCopy(roster, 2)).isFalse();
    }

    @Test
    void agreementBeforeTheExchangeHasEndedProvesNothing() {
        settle("abcd");
        see("abcde", false, true);

        assertThat(arrivals.inDoubt(roster)).isOne();
    }

    @Test
    void onceItHasBeenComparedAnotherMayGo() {
        settle("abcd");
        settle("abcde");

        see("abce", false, false);

        assertThat(arrivals.mayLackCurrentCopy(roster, 1)).isFalse();
    }

    @Test
    void atAStartEveryMemberIsInDoubt() {
        see("abcde", true, false);
        assertThat(arrivals.isSelfCompared()).isFalse();

        see("abcd", true, false);

        assertThat(arrivals.mayLackCurrentCopy(roster, 2)).isTrue();
    }

    @Test
    void aMemberThatReturnsToARunningClusterDoubtsOnlyItself() {
        arrivals = new Arrivals(clock.asTicker(), true);

        see("abcd", true, false);

        assertThat(arrivals.isSelfCompared()).isFalse();
        assertThat(arrivals.mayLackCurrentCopy(roster, 2)).isFalse();
    }

    @Test
    void aNewcomerIsNotInDoubt() {
        settle("abcd");

        see("abcdz", false, false);

        assertThat(arrivals.mayLackCurrentCopy(roster, 1)).isFalse();
    }

    private void settle(String online) {
        see(online, true, true);
        assertThat(arrivals.inDoubt(roster)).isZero();
    }

    private void see(String online, boolean isExchanged, boolean allAgree) {
        roster = new Roster(
                ++version,
                true,
                nodes(online),
                nodes("abcde").stream().collect(Collectors.toMap(Node::id, Node::address)),
                Set.of());
        arrivals.observe(roster, isExchanged, since -> allAgree);
    }

    private static List<Node> nodes(String ids) {
        return ids.chars().mapToObj(Character::toString).map(Nodes::named).toList();
    }
}
