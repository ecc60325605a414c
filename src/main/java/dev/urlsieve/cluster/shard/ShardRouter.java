package dev.urlsieve.cluster.shard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.Maps;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.cluster.rpc.Node;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes work for a filter's shards to their owners, one call to each. */
record ShardRouter(Logs logs, Retries retries, long filter) {
    interface CallMaker<R> {
        ShardCalls.ShardCall<R> make(Node owner, List<Integer> shards, boolean isRetry);
    }

    /** Asks again, of the owners of that moment, for the shards that a failure left unanswered. */
    <R> void send(Collection<Integer> shards, CallMaker<R> maker, Consumer<R> onReply) {
        send(shards, null, maker, onReply);
    }

    /** @param first a shard whose owner must have answered before any other is asked */
    <R> void send(Collection<Integer> shards, @Nullable Integer first, CallMaker<R> maker, Consumer<R> onReply) {
        Set<Integer> left = new HashSet<>(shards);
        Optional.ofNullable(first).ifPresent(left::add);
        AtomicBoolean hasTried = new AtomicBoolean();
        retries.run(() -> {
            boolean isRetry = hasTried.getAndSet(true);
            Map<Node, List<Integer>> byOwner = byOwner(left);
            if (left.contains(first)) {
                call(Maps.filterValues(byOwner, owned -> owned.contains(first)), left, maker, isRetry, onReply);
            }
            call(Map.copyOf(Maps.filterValues(byOwner, left::containsAll)), left, maker, isRetry, onReply);
        });
    }

    /** Takes the shards that were answered out of the set. */
    <R> void sendOnce(Set<Integer> left, CallMaker<R> maker, boolean isRetry, Consumer<R> onReply) {
        call(byOwner(left), left, maker, isRetry, onReply);
    }

    private <R> void call(
            Map<Node, List<Integer>> byOwner,
            Set<Integer> left,
            CallMaker<R> maker,
            boolean isRetry,
            Consumer<R> onReply) {
        var calls =
                Maps.toMap(byOwner.keySet(), owner -> maker.make(owner, requireNonNull(byOwner.get(owner)), isRetry));
        retries.calls().callEach(calls, (owner, replies) -> {
            replies.forEach(onReply);
            requireNonNull(byOwner.get(owner)).forEach(left::remove);
        });
    }

    Map<Node, List<Integer>> byOwner(Collection<Integer> shards) {
        Map<Long, Node> owners = logs.owners(Collections2.transform(shards, shard -> filter + shard));
        return shards.stream().collect(Collectors.groupingBy(shard -> requireNonNull(owners.get(filter + shard))));
    }
}
