package dev.urlsieve.cluster.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.ring.HashRing;
import dev.urlsieve.testing.MemoryLogStore;
import dev.urlsieve.testing.Nodes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The choice of owner, by member a. */
class ShardRouterTest {

    private static final long FILTER = 5 * HashRing.PARTITIONS + 1020;
    private static final List<Integer> SHARDS = ContiguousSet.closedOpen(0, 16).asList();

    private final MemoryLogStore store = new MemoryLogStore();
    private final Logs logs = new Logs(store, written -> {});
    private final ShardRouter router = new ShardRouter(logs, null, FILTER);

    @Test
    void eachShardGoesToTheOwnerOfItsLogAndToNoOther() {
        placeOn("a", "b", "c");

        Map<Node, List<Integer>> byOwner = router.byOwner(SHARDS);

        assertThat(Iterables.concat(byOwner.values())).containsExactlyInAnyOrderElementsOf(SHARDS);
        byOwner.forEach((owner, shards) -> shards.forEach(
                shard -> assertThat(store.ownerOf.apply(FILTER + shard)).isEqualTo(owner)));
        assertThat(logs.ownedHere(Lists.transform(SHARDS, shard -> FILTER + shard)))
                .containsExactlyInAnyOrderElementsOf(
                        Lists.transform(byOwner.get(Nodes.named("a")), shard -> FILTER + shard));
    }

    @Test
    void theShardsOfAMemberThatGoesAreSharedAmongTheRest() {
        placeOn("a", "b", "c");
        Map<Node, List<Integer>> before = router.byOwner(SHARDS);
        placeOn("a", "b");
        Map<Node, List<Integer>> after = router.byOwner(SHARDS);

        assertThat(before).hasSize(3);
        assertThat(after).containsOnlyKeys(Nodes.named("a"), Nodes.named("b"));
        after.forEach((owner, shards) -> assertThat(shards).containsAll(before.get(owner)));
    }

    @Test
    void aShardWithNoOwnerIsWorthAnotherTry() {
        store.ownerOf = log -> log == FILTER + 3 ? null : Nodes.named("a");

        assertThatExceptionOfType(RetryableClusterException.class).isThrownBy(() -> router.byOwner(SHARDS));
        assertThat(router.byOwner(List.of(2, 4))).containsOnlyKeys(Nodes.named("a"));
    }

    private void placeOn(String... ids) {
        HashRing ring = new HashRing(List.of(ids));
        store.ownerOf = log -> Nodes.named(
                ring.owners(Math.floorMod(log, HashRing.PARTITIONS), 1).get(0));
    }
}
