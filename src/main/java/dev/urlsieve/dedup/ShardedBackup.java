package dev.urlsieve.dedup;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Positions;
import dev.urlsieve.bloom.ShardImages;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.bytes.Spool;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.queue.QueueFormat;
import dev.urlsieve.sample.SampleContents;
import dev.urlsieve.sample.UrlSample;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IOConsumer;

/** Turns a whole filter's backup into its shards' snapshots, or shards into that, with no bits in the heap. */
public final class ShardedBackup {
    private static final int RUN_BYTES = 4 << 20;

    private record Parts(
            ShardImages bits,
            ListMultimap<Integer, Fingerprint> removed,
            UrlSample sample,
            ListMultimap<Integer, UrlSample.Entry> sampledByShard) {}

    private interface PartsWriter {
        void write(Parts parts) throws IOException;
    }

    private final ShardSpec whole;
    private final DedupKeys keys;
    private final int shards;
    private final Spool spool;
    private final MemoryBudget.Account memory;
    private final NavigableMap<Long, Parts> generations = new TreeMap<>();

    /** By shard, runs of its queue's entries. */
    private final ListMultimap<Integer, Records.Content> queues = ArrayListMultimap.create();

    public ShardedBackup(FilterDefinition definition, Spool spool, MemoryBudget.Account memory) {
        this.whole = ShardSpec.whole(definition.settings());
        this.keys = new DedupKeys(definition);
        this.shards = whole.lifetime().shards();
        this.spool = spool;
        this.memory = memory;
    }

    public void readWhole(DataInput in) throws IOException {
        for (int left = DedupState.readQueue(
                        in, this::splitQueue, whole.lifetime().generations());
                left > 0;
                left--) {
            Parts parts = startingAt(in.readLong());
            parts.bits.readWhole(in);
            addRemoved(parts, Fingerprints.read(in, this::reserveRemovals));
            SampleContents.readInto(parts.sample, in);
            for (UrlSample.Entry entry : parts.sample.contents().entries()) {
                // A URL that lost its password can't be traced to its shard, where a removal would look for it.
                Fingerprint key = keys.ofNormalized(entry.url());
                if (key.low() == entry.rank()) {
                    parts.sampledByShard.put(Positions.shard(key.high(), shards), entry);
                }
            }
        }
        // A backup holds no idempotency keys.
        Records.readCount(in, 0);
    }

    /** The state must not be changing. */
    public void include(int shard, DedupState state) throws IOException {
        Records.Content queue = state.freezeQueue();
        if (queue != null) {
            queues.put(shard, spool.keep(queue));
        }
        for (Generation generation : state.generations.live()) {
            Generation.Frozen frozen = generation.freeze();
            Parts parts = startingAt(frozen.start());
            parts.bits.include(shard, frozen.bits());
            reserveRemovals(frozen.removed().size());
            addRemoved(parts, frozen.removed());
            parts.sample.include(frozen.sample());
        }
    }

    /** For {@link ShardSpec#shard}. */
    public long ttlAnchor() {
        return generations.isEmpty() ? 0 : generations.lastKey();
    }

    public void writeWhole(DataOutput out) throws IOException {
        // The oldest may have expired, and another begun, while the shards were read.
        while (generations.size() > whole.lifetime().generations()) {
            generations.pollFirstEntry();
        }
        writeQueue(queues.values(), out);
        write(out, parts -> {
            parts.bits.writeWhole(out);
            Fingerprints.copyOf(parts.removed.values()).write(out);
            parts.sample.contents().write(out);
        });
    }

    public void writeShard(int shard, DataOutput out) throws IOException {
        writeQueue(queues.get(shard), out);
        write(out, parts -> {
            parts.bits.writeShard(shard, out);
            Fingerprints.copyOf(parts.removed.get(shard)).write(out);
            new SampleContents(parts.sample.threshold(), parts.sampledByShard.get(shard)).write(out);
        });
    }

    private void splitQueue(DataInput in) throws IOException {
        ListMultimap<Integer, QueueFormat.Entry> run = ArrayListMultimap.create();
        AtomicLong bytes = new AtomicLong();
        QueueFormat.readEntries(in, entry -> {
            run.put(Positions.shard(entry.key(), shards), entry);
            if (bytes.addAndGet(entry.bytes().length) > RUN_BYTES) {
                spoolQueues(run);
                bytes.set(0);
            }
        });
        spoolQueues(run);
    }

    private void spoolQueues(ListMultimap<Integer, QueueFormat.Entry> run) throws IOException {
        for (int shard : run.keySet()) {
            queues.put(shard, spool.keep(out -> IOConsumer.forEach(run.get(shard), entry -> entry.write(out))));
        }
        run.clear();
    }

    private static void writeQueue(Collection<Records.Content> runs, DataOutput out) throws IOException {
        DedupState.writeQueue(runs.isEmpty() ? null : to -> IOConsumer.forEach(runs, run -> run.write(to)), out);
    }

    private void write(DataOutput out, PartsWriter writer) throws IOException {
        out.writeInt(generations.size());
        for (Map.Entry<Long, Parts> generation : generations.entrySet()) {
            out.writeLong(generation.getKey());
            writer.write(generation.getValue());
        }
        DedupState.writeAnswers(List.of(), out);
    }

    private Parts startingAt(long start) {
        return generations.computeIfAbsent(
                start,
                absent -> new Parts(
                        new ShardImages(whole.plan(), spool),
                        ArrayListMultimap.create(),
                        new UrlSample(whole.sampleSize()),
                        ArrayListMultimap.create()));
    }

    private void addRemoved(Parts parts, Fingerprints removed) {
        for (int key = 0; key < removed.size(); key++) {
            parts.removed.put(Positions.shard(removed.high(key), shards), removed.get(key));
        }
    }

    private void reserveRemovals(int count) {
        memory.reserve(count * Generation.REMOVED_KEY_BYTES, "To copy this filter's removals, this member");
    }
}
