package dev.urlsieve.cluster.shard;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.cluster.catalog.Directory;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.dedup.GenerationStats;
import dev.urlsieve.dedup.Queued;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.QueueChange;
import dev.urlsieve.sample.SampleContents;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the member that took a request asks of each owner of a seen-set's shards. */
final class ShardCalls {
    private static final int SMALL_KEYS = 4;
    private static final int SMALL_ITEM_BYTES = 1024;

    /** @param sampleTexts by key, for those that may enter the sample; null, which is cheaper to send, if none may */
    record Keys(
            int shard,
            Fingerprints keys,
            @Nullable Map<Integer, String> sampleTexts,
            @Nullable Queued queued) implements Serializable {
        String sampleText(int key) {
            String text = sampleTexts == null ? null : sampleTexts.get(key);
            if (text == null) {
                throw new RetryableClusterException("a new generation's sample wants more of the URLs");
            }
            return text;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Answered(int shard, boolean[] answers, long sampleThreshold) implements Serializable {}

    record Summary(
            int shard,
            List<GenerationStats> stats,
            QueueCounts queue,
            @Nullable SampleContents sample) implements Serializable {}

    record QueueChanged(int shard, QueueChange.Result result) implements Serializable {}

    /** Its reply has an item for each shard, or is items of the queue. */
    interface ShardCall<R> extends Call<Directory, List<R>> {
        long filter();

        List<R> runOn(OwnedShards shards);

        @Override
        default List<R> runOn(Directory directory) {
            return runOn((OwnedShards) directory.part(filter()));
        }

        @Override
        default Lane lane() {
            return Lane.SHARDS;
        }
    }

    record Check(long filter, List<Keys> parts) implements ShardCall<Answered> {
        @Override
        public List<Answered> runOn(OwnedShards shards) {
            return shards.check(parts);
        }

        @Override
        public @Nullable Object company() {
            return isSmall(parts) ? List.of(filter, Check.class) : null;
        }
    }

    /**
     * An add or a remove, which the owner makes whole or not at all.
     *
     * @param finished the keys of earlier requests, which won't be sent again
     */
    record Change(
            long filter, boolean isAdd, IdempotencyLog.Request request, List<Keys> parts, List<Fingerprint> finished)
            implements ShardCall<Answered> {
        @Override
        public List<Answered> runOn(OwnedShards shards) {
            return shards.change(this).get();
        }

        @Override
        public Supplier<List<Answered>> beginOn(Directory directory) {
            return ((OwnedShards) directory.part(filter)).change(this);
        }

        @Override
        public @Nullable Object company() {
            return isSmall(parts) ? List.of(filter, Change.class) : null;
        }
    }

    record Summarize(long filter, List<Integer> shards, boolean withSample) implements ShardCall<Summary> {
        @Override
        public List<Summary> runOn(OwnedShards owned) {
            return owned.summarize(shards, withSample);
        }
    }

    record Take(long filter, List<Integer> shards, QueueChange.Take take) implements ShardCall<Item> {
        @Override
        public List<Item> runOn(OwnedShards owned) {
            return owned.take(shards, take);
        }
    }

    record ChangeQueue(long filter, Map<Integer, QueueChange> byShard) implements ShardCall<QueueChanged> {
        @Override
        public List<QueueChanged> runOn(OwnedShards owned) {
            return owned.changeQueue(byShard);
        }
    }

    record Failed(long filter, List<Integer> shards, long from, int most) implements ShardCall<Item> {
        @Override
        public List<Item> runOn(OwnedShards owned) {
            return owned.failed(shards, from, most);
        }
    }

    private ShardCalls() {}

    private static boolean isSmall(List<Keys> parts) {
        return parts.stream().mapToInt(part -> part.keys.size()).sum() <= SMALL_KEYS
                && parts.stream()
                        .allMatch(part ->
                                part.queued == null || part.queued.items().bytes() <= SMALL_ITEM_BYTES);
    }
}
