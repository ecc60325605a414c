package dev.urlsieve.cluster.membership;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.testing.Nodes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** As member a sees it. */
class SickListTest {
    private static final Map<String, Node> MEMBERS = Maps.toMap(List.of("a", "b", "c"), Nodes::named);

    private final SickList list = new SickList();
    private Roster roster = roster("a", "b", "c");

    @Test
    void aMajorityDropsAMemberThatStaysSilent() {
        rounds(SickList.DROP_AFTER_ROUNDS, "a", "b");
        assertThat(list.sick(roster)).containsExactly(MEMBERS.get("c"));
        assertThat(list.toDrop(roster)).isEmpty();

        rounds(1, "a", "b");
        assertThat(list.toDrop(roster)).containsExactly(MEMBERS.get("c"));
        assertThat(list.describe(MEMBERS.get("c"))).contains("127.0.0.1:" + ('c' + 1));

        rounds(1, "a", "b", "c");
        assertThat(list.sick(roster)).isEmpty();
    }

    @Test
    void aMemberThatHearsNoOtherDropsNone() {
        rounds(100, "a");

        assertThat(list.sick(roster)).hasSize(2);
        assertThat(list.toDrop(roster)).isEmpty();
    }

    @Test
    void theLastToRecoverFromAFaultOfAllIsGivenTime() {
        rounds(100, "a");

        rounds(SickList.SICK_AFTER_ROUNDS, "a", "b");

        assertThat(list.toDrop(roster)).isEmpty();
    }

    @Test
    void aMemberWhoseOwnDiskIsSickDropsNone() {
        rounds(100, "b", "c");
        list.noteAnswer(MEMBERS.get("a"), "is full");

        assertThat(list.toDrop(roster)).isEmpty();
        assertThat(list.describe(MEMBERS.get("a"))).endsWith("is full.");
    }

    @Test
    void aYoungerMemberLetsAnOlderOneActFirst() {
        roster = roster("b", "c", "a");

        rounds(SickList.DROP_AFTER_ROUNDS + 1, "a", "b");
        assertThat(list.toDrop(roster)).isEmpty();

        rounds(10, "a", "b");
        assertThat(list.toDrop(roster)).containsExactly(MEMBERS.get("c"));
    }

    private void rounds(int count, String... well) {
        for (int round = 0; round < count; round++) {
            list.beginRound(roster);
            List.of(well).forEach(id -> list.noteAnswer(MEMBERS.get(id), null));
        }
    }

    private static Roster roster(String... oldestFirst) {
        return new Roster(
                1,
                true,
                Stream.of(oldestFirst).map(MEMBERS::get).toList(),
                Maps.transformValues(MEMBERS, Node::address),
                Set.of());
    }
}
