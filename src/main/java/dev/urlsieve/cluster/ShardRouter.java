package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.apache.ignite.cluster.ClusterNode;

/** Takes work for a filter's shards to their owners, one call to each. */
record ShardRouter(Member self, long filter) {
    interface CallMaker<R> {
        Call<List<R>> make(ClusterNode owner, List<Integer> shards, boolean isRetry);
    }

    /** Asks again, of the owners of that moment, for the shards that a failure left unanswered. */
    <R> void send(Collection<Integer> shards, CallMaker<R> maker, Consumer<R> onReply) {
        Set<Integer> left = new HashSet<>(shards);
        AtomicBoolean hasTried = new AtomicBoolean();
        self.retries.run(() -> sendOnce(left, maker, hasTried.getAndSet(true), onReply));
    }

    /** Takes the shards that were answered out of the set. */
    <R> void sendOnce(Set<Integer> left, CallMaker<R> maker, boolean isRetry, Consumer<R> onReply) {
        Map<ClusterNode, List<Integer>> byOwner = byOwner(left);
        Map<ClusterNode, Call<List<R>>> calls = new HashMap<>();
        byOwner.forEach((owner, shards) -> calls.put(owner, maker.make(owner, shards, isRetry)));
        self.calls.callEach(calls, (owner, replies) -> {
            replies.forEach(onReply);
            requireNonNull(byOwner.get(owner)).forEach(left::remove);
        });
    }

    Map<ClusterNode, List<Integer>> byOwner(Collection<Integer> shards) {
        LongFunction<ClusterNode> owners = self.shardLogs.owners();
        return shards.stream().collect(Collectors.groupingBy(shard -> owners.apply(filter + shard)));
    }
}
