package dev.urlsieve.cluster.shard;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.cluster.catalog.Directory;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.dedup.GenerationStats;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.sample.SampleContents;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the member that took a request asks of each owner of a seen-set's shards. */
final class ShardCalls {
    private static final int SMALL_KEYS = 4;

    /** @param sampleTexts by key, for those that may enter the sample; null, which is cheaper to send, if none may */
    record Keys(int shard, Fingerprints keys, @Nullable Map<Integer, String> sampleTexts) implements Serializable {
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
            @Nullable SampleContents sample) implements Serializable {}

    /** Its reply has an item for each shard. */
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

    private ShardCalls() {}

    private static boolean isSmall(List<Keys> parts) {
        return parts.stream().mapToInt(part -> part.keys.size()).sum() <= SMALL_KEYS;
    }
}
