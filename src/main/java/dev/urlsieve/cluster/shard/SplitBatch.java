package dev.urlsieve.cluster.shard;

import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Positions;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.dedup.HashedBatch;
import dev.urlsieve.dedup.Queued;
import dev.urlsieve.queue.NewItems;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A run of a batch's keys, sorted into their shards. */
final class SplitBatch {
    /** With these, one call's records fit in a transaction, even if every URL triples and enters the sample. */
    private static final int MAX_KEYS = 100_000;

    private static final int MAX_URL_BYTES = 4 << 20;

    final int end;

    private final HashedBatch batch;
    private final @Nullable Queued queued;
    private final Map<Integer, Selection> byShard = new HashMap<>();

    /** Takes as many keys as one call may carry. */
    SplitBatch(HashedBatch batch, @Nullable Queued queued, int start, int shards) {
        this.queued = queued;
        this.batch = batch;
        Fingerprints keys = batch.keys();
        int next = start;
        for (int bytes = 0; next < keys.size() && next - start < MAX_KEYS && bytes < MAX_URL_BYTES; next++) {
            bytes += batch.bytes(next) + (queued == null ? 0 : queued.items().length(next));
        }
        end = next;
        Selection[] parts = Selection.range(start, end).split(shards, key -> Positions.shard(keys.high(key), shards));
        for (int shard = 0; shard < shards; shard++) {
            if (parts[shard].size() > 0) {
                byShard.put(shard, parts[shard]);
            }
        }
    }

    Set<Integer> shards() {
        return byShard.keySet();
    }

    /** With the text of each key that ranks under the threshold. */
    ShardCalls.Keys keys(int shard, long sampleThreshold) {
        Selection part = part(shard);
        Fingerprints all = batch.keys();
        Fingerprints keys = new Fingerprints(part.size());
        Map<Integer, String> texts = new HashMap<>();
        for (int i = 0; i < part.size(); i++) {
            int key = part.get(i);
            keys.add(all.high(key), all.low(key));
            if (all.low(key) < sampleThreshold) {
                texts.put(i, batch.sampleText(key));
            }
        }
        return new ShardCalls.Keys(
                shard, keys, texts.isEmpty() ? null : texts, queued == null ? null : only(part, queued));
    }

    private static Queued only(Selection part, Queued all) {
        NewItems items = new NewItems(
                part.size(),
                IntStream.range(0, part.size())
                        .map(i -> all.items().textLength(part.get(i)))
                        .sum());
        for (int i = 0; i < part.size(); i++) {
            items.addFrom(all.items(), part.get(i));
        }
        return new Queued(items, all.force());
    }

    void copy(ShardCalls.Answered answered, boolean[] answerOfKey) {
        Selection part = part(answered.shard());
        for (int i = 0; i < part.size(); i++) {
            answerOfKey[part.get(i)] = answered.answers()[i];
        }
    }

    private Selection part(int shard) {
        return byShard.getOrDefault(shard, Selection.none());
    }
}
