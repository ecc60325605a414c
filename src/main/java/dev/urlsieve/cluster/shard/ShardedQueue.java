package dev.urlsieve.cluster.shard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.urlsieve.bloom.Positions;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The calls on a sharded filter's queue, after the adding. An item lies in the shard of its URL. */
record ShardedQueue(ShardRouter router, List<Integer> shards) {
    QueueChange.Result change(QueueChange change) {
        if (change instanceof QueueChange.Take take) {
            List<Item> items = router.retries().get(() -> take(take));
            return new QueueChange.Result(items, items.size(), new BitSet());
        }
        return change instanceof QueueChange.Settle settle
                ? settle(settle)
                : send(Maps.toMap(shards, shard -> change), (shard, index) -> index);
    }

    List<Item> failed(long from, int most) {
        List<Item> items = new ArrayList<>();
        router.send(
                shards,
                (owner, owned, isRetry) -> new ShardCalls.Failed(router.filter(), owned, from, most),
                items::add);
        return Item.page(items.stream(), most);
    }

    /** From one owner after another. What has been taken is kept if a later one fails, or it would wait out its lease. */
    private List<Item> take(QueueChange.Take take) {
        List<Map.Entry<Node, List<Integer>>> owners =
                new ArrayList<>(router.byOwner(shards).entrySet());
        Collections.shuffle(owners);
        List<Item> items = new ArrayList<>();
        for (Map.Entry<Node, List<Integer>> owner : owners) {
            QueueChange.Take rest = take.after(items);
            try {
                if (rest != null) {
                    items.addAll(router.retries()
                            .calls()
                            .call(owner.getKey(), new ShardCalls.Take(router.filter(), owner.getValue(), rest)));
                }
            } catch (Refusal | RetryableClusterException e) {
                if (items.isEmpty()) {
                    throw e;
                }
                break;
            }
        }
        return items;
    }

    private QueueChange.Result settle(QueueChange.Settle settle) {
        Map<Integer, List<Integer>> positions = IntStream.range(0, settle.ids().size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> Positions.shard(settle.ids().get(index).key(), shards.size())));
        return send(
                Maps.transformValues(
                        positions,
                        ofShard -> new QueueChange.Settle(
                                settle.verb(),
                                new ArrayList<>(Lists.transform(ofShard, settle.ids()::get)),
                                settle.millis())),
                (shard, index) -> requireNonNull(positions.get(shard)).get(index));
    }

    /** @param positionOf gives an id's position in the whole call, from its shard and its position there */
    private QueueChange.Result send(Map<Integer, ? extends QueueChange> byShard, IntBinaryOperator positionOf) {
        LongAdder changed = new LongAdder();
        BitSet stale = new BitSet();
        router.send(
                byShard.keySet(),
                (owner, owned, isRetry) -> new ShardCalls.ChangeQueue(
                        router.filter(), new HashMap<>(Maps.toMap(owned, shard -> requireNonNull(byShard.get(shard))))),
                reply -> {
                    changed.add(reply.result().changed());
                    reply.result().stale().stream()
                            .forEach(index -> stale.set(positionOf.applyAsInt(reply.shard(), index)));
                });
        return new QueueChange.Result(List.of(), changed.sum(), stale);
    }
}
