package dev.urlsieve.cluster.shard;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Positions;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.dedup.DedupKeys;
import dev.urlsieve.dedup.HashedBatch;
import dev.urlsieve.dedup.Queued;
import dev.urlsieve.dedup.SetChange;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Adds and removes on a sharded filter. Each owner stores its part by itself, with the answers under the request's key,
 * so a part that is sent again after a failure gets the same answers. Without that, new URLs would come back "seen".
 */
final class ShardedChanges {
    /** Any more are left to expire. */
    private static final int MOST_FINISHED = 10_000;

    private final ShardRouter router;

    private final int shards;

    /** As each owner last gave it. Only URLs that rank under it travel as text. */
    private final AtomicLongArray sampleThresholds;

    /** For each owner, the keys that it may forget: those of our own making, and those that callers have released. */
    private final LoadingCache<UUID, BlockingQueue<Fingerprint>> finished = CacheBuilder.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(5))
            .build(CacheLoader.from(() -> new LinkedBlockingQueue<>(MOST_FINISHED)));

    ShardedChanges(ShardRouter router, int shards) {
        this.router = router;
        this.shards = shards;
        long[] unknown = new long[shards];
        Arrays.fill(unknown, Long.MAX_VALUE);
        sampleThresholds = new AtomicLongArray(unknown);
    }

    Answers change(SetChange change, DedupKeys keys) {
        String callersKey = change.idempotencyKey();
        String key = callersKey == null ? UUID.randomUUID().toString() : callersKey;
        Request request = new Request(change, keys, key);
        try {
            return request.run();
        } catch (Refusal refusal) {
            // Only these can come after other owners have stored their parts.
            if (refusal.kind() != Refusal.Kind.UNAVAILABLE && refusal.kind() != Refusal.Kind.NO_SPACE) {
                throw refusal;
            }
            throw refusal.after(
                    "Some of the URLs may have been " + (change.isAdd() ? "added" : "removed")
                            + ". If this reply has an idempotencyKey, send the same ones "
                            + "again within 5 minutes, with that as the Idempotency-Key.",
                    Map.of("idempotencyKey", key));
        } finally {
            request.end();
        }
    }

    void release(Fingerprint callersKey) {
        finished.asMap().values().forEach(ofOwner -> ofOwner.offer(callersKey));
    }

    private final class Request {
        private final boolean isAdd;
        private final boolean isCallersKey;
        private final HashedBatch batch;
        private final @Nullable Queued queued;
        private final IdempotencyLog.Request whole;
        private final boolean[] answerOfKey;
        private final SetMultimap<UUID, Fingerprint> keysSent = HashMultimap.create();

        private boolean hasEnded;

        Request(SetChange change, DedupKeys keys, String key) {
            isAdd = change.isAdd();
            isCallersKey = change.idempotencyKey() != null;
            batch = keys.hash(change);
            queued = keys.queued(change, batch);
            whole = keys.request(change, key);
            answerOfKey = new boolean[batch.keys().size()];
        }

        Answers run() {
            int start = 0;
            do {
                SplitBatch run = new SplitBatch(batch, queued, start, shards);
                // Another body may touch none of the same shards. So each key has one shard, which hears of it first.
                Integer home =
                        start == 0 && isCallersKey ? Positions.shard(whole.key().high(), shards) : null;
                send(run, start, home);
                start = run.end;
            } while (start < answerOfKey.length);
            if (!isCallersKey) {
                keysSent.forEach((owner, key) -> finished.getUnchecked(owner).offer(key));
            }
            return batch.answer(answerOfKey);
        }

        private void send(SplitBatch run, int start, @Nullable Integer home) {
            Fingerprint key = new Fingerprint(whole.key().high(), whole.key().low() + start);
            IdempotencyLog.Request request = new IdempotencyLog.Request(key, whole.body(), !isCallersKey);
            router.send(
                    run.shards(),
                    home,
                    (owner, owned, isRetry) -> callTo(owner, owned, isRetry, run, request),
                    answered -> {
                        run.copy(answered, answerOfKey);
                        sampleThresholds.set(answered.shard(), answered.sampleThreshold());
                    });
        }

        /** An attempt may outlive the deadline, and by then the batch's bytes may be another request's. */
        synchronized void end() {
            hasEnded = true;
        }

        private synchronized ShardCalls.Change callTo(
                Node owner, List<Integer> owned, boolean isRetry, SplitBatch run, IdempotencyLog.Request request) {
            if (hasEnded) {
                throw new RetryableClusterException("the request was given up");
            }
            keysSent.put(owner.process(), request.key());
            List<Fingerprint> done = new ArrayList<>();
            finished.getUnchecked(owner.process()).drainTo(done);
            List<ShardCalls.Keys> parts = owned.stream()
                    .map(shard -> run.keys(shard, textsUnder(shard, isRetry)))
                    .toList();
            return new ShardCalls.Change(router.filter(), isAdd, request, parts, done);
        }

        private long textsUnder(int shard, boolean isRetry) {
            if (!isAdd) {
                return Long.MIN_VALUE;
            }
            return isRetry ? Long.MAX_VALUE : sampleThresholds.get(shard);
        }
    }
}
