package dev.urlsieve.cluster;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.dedup.DedupState;
import dev.urlsieve.dedup.GenerationStats;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.sample.SampleContents;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the member that took a request asks of each owner of a dedup filter's shards. */
final class ShardCalls {
    /** @param sampleTexts by key, for those that may enter the sample; null, which is cheaper to send, if none may */
    record Keys(int shard, Fingerprints keys, @Nullable Map<Integer, String> sampleTexts) implements Serializable {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Answered(int shard, boolean[] answers, long sampleThreshold) implements Serializable {}

    record Summary(
            int shard,
            List<GenerationStats> stats,
            @Nullable SampleContents sample) implements Serializable {}

    /** Its reply has an item for each shard. */
    interface ShardCall<R> extends Call<List<R>> {
        @Override
        default Lane lane() {
            return Lane.SHARDS;
        }
    }

    record Check(long filter, List<Keys> parts) implements ShardCall<Answered> {
        @Override
        public List<Answered> runOn(Member member) {
            List<DedupState> states = member.shards.of(filter).current(Lists.transform(parts, Keys::shard));
            long now = member.resources.clock().millis();
            return Streams.zip(
                            parts.stream(),
                            states.stream(),
                            (part, state) -> new Answered(part.shard, state.check(part.keys, now), 0))
                    .toList();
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
        public List<Answered> runOn(Member member) {
            return member.shards.of(filter).change(this);
        }
    }

    record Summarize(long filter, List<Integer> shards, boolean withSample) implements ShardCall<Summary> {
        @Override
        public List<Summary> runOn(Member member) {
            return member.shards.of(filter).summarize(shards, withSample);
        }
    }

    private ShardCalls() {}
}
