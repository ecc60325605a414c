package dev.urlsieve.ring;

import static dev.urlsieve.ring.HashRing.PARTITIONS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashRingTest {
    private final Random random = new Random(1);

    /** The digest is from a separate implementation, in Python with the reference xxHash. Some partitions spill. */
    @Test
    void placementNeverChanges() {
        String table = placement(List.of("o", "p", "q", "r", "s", "t", "u", "ü"), 3).stream()
                .map(owners -> String.join("", owners))
                .collect(joining(" "));

        assertThat(table).startsWith("utr üsq orq pru qor pru");
        assertThat(Hashing.sha256().hashString(table, UTF_8))
                .hasToString("d4c080ac8cab82ade460bb69fdab65d238562963914ecb255f14688c463bbeda");
    }

    @Test
    void orderAndRepeatsOfIdsDoNotMatter() {
        List<String> ids = ids(5);
        List<String> reversedWithRepeat = Stream.concat(Lists.reverse(ids).stream(), Stream.of(ids.get(2)))
                .toList();

        assertThat(placement(reversedWithRepeat, 3)).isEqualTo(placement(ids, 3));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void moreCopiesExtendTheListUntilItHoldsEveryMember(int members) {
        List<String> ids = ids(members);
        HashRing ring = new HashRing(ids);

        for (int partition = 0; partition < PARTITIONS; partition++) {
            List<String> all = ring.owners(partition, Integer.MAX_VALUE);
            assertThat(all).containsExactlyInAnyOrderElementsOf(ids);
            assertThat(ring.owners(partition, 2)).isEqualTo(all.subList(0, Math.min(2, members)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5, 8, 16, 32})
    void noMemberOwnsOverSixteenMoreThanTheMean(int members) {
        for (int trial = 0; trial < 10; trial++) {
            Multiset<String> loads = count(placement(ids(members), 1).stream().map(owners -> owners.get(0)));

            assertThat(loads.entrySet())
                    .hasSize(members)
                    .allSatisfy(load -> assertThat(load.getCount()).isLessThanOrEqualTo(PARTITIONS / members + 16));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 8, 16, 32})
    void aJoinMovesItsShareAndNearlyAllToTheNewcomer(int members) {
        int trials = 10;
        double moved = 0;
        double toNewcomer = 0;
        for (int trial = 0; trial < trials; trial++) {
            List<String> ids = ids(members);
            var before = placement(ids.subList(1, members), 1);
            var after = placement(ids, 1);
            moved += IntStream.range(0, PARTITIONS)
                    .filter(partition -> !before.get(partition).equals(after.get(partition)))
                    .count();
            toNewcomer += after.stream().filter(ids.subList(0, 1)::equals).count();
        }

        assertThat(moved / trials / PARTITIONS * members).isBetween(0.85, 1.15);
        assertThat(toNewcomer / moved).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 8})
    void aDeadMembersPartitionsFallToAllTheOthers(int members) {
        List<String> ids = ids(members);
        var placement = placement(ids, 2);

        for (String dead : ids) {
            Multiset<String> heirs = count(placement.stream()
                    .filter(owners -> owners.get(0).equals(dead))
                    .map(owners -> owners.get(1)));
            double mean = heirs.size() / (members - 1.0);
            assertThat(heirs.entrySet())
                    .hasSize(members - 1)
                    .allSatisfy(heir -> assertThat(heir.getCount() - mean).isLessThan(4 * Math.sqrt(mean)));
        }
    }

    @Test
    void refusesWhatHasNoAnswer() {
        HashRing ring = new HashRing(ids(1));

        assertThatIllegalArgumentException().isThrownBy(() -> new HashRing(List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> ring.owners(0, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> ring.owners(PARTITIONS, 1));
    }

    private List<String> ids(int count) {
        return random.longs(count).mapToObj(Long::toHexString).toList();
    }

    private static List<List<String>> placement(List<String> ids, int copies) {
        HashRing ring = new HashRing(ids);
        return IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> ring.owners(partition, copies))
                .toList();
    }

    private static Multiset<String> count(Stream<String> members) {
        return ImmutableMultiset.copyOf(members.iterator());
    }
}
