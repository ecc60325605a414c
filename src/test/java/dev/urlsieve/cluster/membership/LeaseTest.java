package dev.urlsieve.cluster.membership;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.testing.ManualClock;
import dev.urlsieve.testing.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The lease of member a, in a cluster of a, b and c. */
class LeaseTest {

    private static final Map<String, Node> MEMBERS = Maps.toMap(List.of("a", "b", "c"), Nodes::named);

    private final ManualClock clock = new ManualClock();
    private final Lease lease = new Lease(clock.asTicker());
    private Roster roster = roster(1, true, "a", "b", "c");
    private boolean hasLostEveryCopy;
    private int timesForgotten;

    @Test
    void isHeldForOneTermAfterAMajorityAgrees() {
        beat("a");
        assertThat(lease.isHeld()).isFalse();

        beat("a", "b");
        assertThat(lease.isSettledAt(1)).isTrue();

        clock.advance(Lease.TERM.minusMillis(1));
        beat("a");
        assertThat(lease.isHeld()).isTrue();

        clock.advance(Duration.ofMillis(1));
        assertThat(lease.isHeld()).as("with no beat, as in a pause").isFalse();
        beat("a");
        assertThat(lease.isHeld()).isFalse();
    }

    @Test
    void aSlowYesCountsFromTheQuestion() {
        lease.ask(MEMBERS.get("b").process(), roster.processes(), () -> {
            clock.advance(Lease.TERM);
            return true;
        });
        beat("a");

        assertThat(lease.isHeld()).isFalse();
    }

    @Test
    void neitherANoNorAYesAboutOtherMembersCounts() {
        lease.ask(MEMBERS.get("c").process(), roster.processes(), () -> false);
        lease.ask(MEMBERS.get("b").process(), roster(0, true, "a", "b").processes(), () -> true);
        beat("a");

        assertThat(lease.isHeld()).isFalse();
    }

    @Test
    void changesWaitUntilALostMembersTermHasRunOut() {
        beat("a", "b", "c");
        roster = roster(2, true, "a", "b");
        beat("a", "b");

        clock.advance(Lease.TERM);
        beat("a", "b");
        assertThat(lease.isHeld()).isTrue();
        assertThat(lease.isSettledAt(2)).isFalse();

        clock.advance(Lease.BEAT);
        beat("a", "b");
        assertThat(lease.isSettledAt(2)).isTrue();
    }

    @Test
    void aJoinMakesNoChangeWait() {
        roster = roster(1, true, "a", "b");
        beat("a", "b");
        roster = roster(2, true, "a", "b", "c");
        beat("a", "c");

        assertThat(lease.isSettledAt(2)).isTrue();
        assertThat(lease.isSettledAt(3)).isFalse();
    }

    @Test
    void aMinorityStopsAtOnceAndStaysStoppedUntilTheClusterStartsAnew() {
        beat("a", "b");
        timesForgotten = 0;

        roster = roster(2, true, "a");
        beat("a");
        assertThat(lease.isHeld()).isFalse();
        assertThat(timesForgotten).isOne();

        roster = roster(3, true, "a", "b", "c");
        beat("a", "b", "c");
        assertThat(lease.mustStop()).isTrue();
        assertThat(lease.isHeld()).isFalse();

        roster = roster(3, false, "a", "b", "c");
        beat();
        roster = roster(3, true, "a", "b", "c");
        beat("a", "b");
        assertThat(lease.isHeld()).isTrue();
        assertThat(timesForgotten).isEqualTo(2);
    }

    @Test
    void aMajorityThatHasLostEveryCopyOfAShardStopsToo() {
        beat("a", "b");
        hasLostEveryCopy = true;
        beat("a", "b");

        assertThat(lease.mustStop()).isTrue();
        assertThat(lease.isHeld()).isFalse();
    }

    @Test
    void aMemberThatIsCutOffNeverAnswersOnceTheRestMayAcknowledge() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Lease cutOff = new Lease(clock.asTicker());
            Lease rest = new Lease(clock.asTicker());
            Roster whole = roster(1, true, "a", "b", "c");
            beat(cutOff, whole, "b", "c");
            beat(rest, whole, "a", "b");
            int noticedAt = random.nextInt(20);

            for (int step = 0; step < 200; step++) {
                clock.advance(Duration.ofMillis(random.nextInt(200)));
                beat(cutOff, whole, step < noticedAt ? new String[] {"b", "c"} : new String[] {"c"});
                beat(rest, step < noticedAt ? whole : roster(2, true, "a", "b"), "a", "b");
                assertThat(cutOff.isHeld() && rest.isSettledAt(2)).isFalse();
            }
            assertThat(rest.isSettledAt(2)).isTrue();
        }
    }

    private void beat(String... agreeing) {
        beat(lease, roster, agreeing);
    }

    private void beat(Lease of, Roster seen, String... agreeing) {
        for (String id : agreeing) {
            of.ask(MEMBERS.get(id).process(), seen.processes(), () -> true);
        }
        of.observe(seen, () -> hasLostEveryCopy, () -> timesForgotten++);
    }

    private static Roster roster(long version, boolean isActive, String... online) {
        List<Node> nodes = Stream.of(online).map(MEMBERS::get).toList();
        return new Roster(version, isActive, nodes, Maps.transformValues(MEMBERS, Node::address), Set.of());
    }
}
