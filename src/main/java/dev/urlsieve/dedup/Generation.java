package dev.urlsieve.dedup;

import dev.urlsieve.bloom.BloomFilter;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Image;
import dev.urlsieve.bloom.Insertions;
import dev.urlsieve.bloom.LayerPlan;
import dev.urlsieve.bloom.LayerShape;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.UndoLog;
import dev.urlsieve.sample.SampleContents;
import dev.urlsieve.sample.UrlSample;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * The URLs first seen in one span of time: their bits, their sample, and an exact table of those removed since, which
 * overrides the bits. No bit is cleared for a removal, so no other URL is affected.
 *
 * <p>Only {@link #retainAbsent} may run beside a change.
 */
final class Generation {
    static final long REMOVED_KEY_BYTES = 96;
    private static final int NOT_REMOVED = 0;
    private static final int REMOVED = 1;

    final long start;
    final UrlSample sample;

    /** Its start, unless that was taken from a clock that was ahead. */
    volatile long agesFrom;

    private final BloomFilter bloom;
    private final Set<Fingerprint> removed = ConcurrentHashMap.newKeySet();
    private final MemoryBudget.Account growthMemory;
    private final MemoryBudget.Account sampleMemory;
    private final MemoryBudget.Account removalMemory;

    /** The caller has reserved the first layer's memory. */
    Generation(long start, LayerPlan plan, int sampleSize, MemoryBudget budget) {
        this.start = start;
        agesFrom = start;
        sample = new UrlSample(sampleSize);
        growthMemory = budget.openAccount();
        sampleMemory = budget.openAccount();
        removalMemory = budget.openAccount();
        bloom = new BloomFilter(plan, new BloomFilter.Allocator() {
            @Override
            public <T> T allocate(int depth, LayerShape shape, Supplier<T> allocation) {
                return depth == 0
                        ? growthMemory.allocate(0, "This filter", allocation)
                        : growthMemory.allocate(HeapFootprint.of(shape), "To take new URLs, this filter", allocation);
            }
        });
    }

    void retainAbsent(Fingerprints keys, Selection selection) {
        if (removed.isEmpty()) {
            bloom.retainAbsent(keys, selection);
            return;
        }
        Selection[] parts = byRemoval(keys, selection);
        bloom.retainAbsent(keys, parts[NOT_REMOVED]);
        selection.join(parts);
    }

    /** Marks the keys that were new in {@code added}. */
    void add(Fingerprints keys, Selection selection, boolean[] added, UndoLog undo, Runnable onBitsCleared) {
        Selection[] parts = byRemoval(keys, selection);
        Insertions insertions = new Insertions(keys);
        List<Fingerprint> revived = new ArrayList<>();
        undo.add(() -> {
            if (bloom.undo(keys, insertions)) {
                onBitsCleared.run();
            }
            removed.addAll(revived);
            for (int key = 0; key < added.length; key++) {
                if (added[key]) {
                    sample.remove(rank(keys, key));
                }
            }
            settleMemory();
        });
        bloom.add(keys, parts[NOT_REMOVED], insertions);
        for (int key = 0; key < added.length; key++) {
            added[key] = insertions.isNew(key);
        }
        revive(keys, parts[REMOVED], added, revived);
    }

    /** Offers the new keys to the sample, and returns what that changed. */
    SampleContents addToSample(Fingerprints keys, boolean[] added, IntFunction<String> textOfKey) {
        List<Long> offered = new ArrayList<>();
        for (int key = 0; key < added.length; key++) {
            long rank = rank(keys, key);
            if (sample.admits(rank) && added[key]) {
                sample.offer(new UrlSample.Entry(rank, textOfKey.apply(key)));
                offered.add(rank);
            }
        }
        settleMemory();
        return sample.contentsAmong(offered);
    }

    void replayAdd(Fingerprints keys, DataInput sampleChange) throws IOException {
        Selection[] parts = byRemoval(keys, Selection.all(keys));
        bloom.replay(keys, parts[NOT_REMOVED]);
        revive(keys, parts[REMOVED], new boolean[keys.size()], new ArrayList<>());
        SampleContents.readInto(sample, sampleChange);
        settleMemory();
    }

    /** The keys must be present. Their memory is the caller's to check. */
    void remove(Fingerprints keys, UndoLog undo) {
        List<UrlSample.Entry> unsampled = new ArrayList<>();
        undo.add(() -> {
            for (int key = 0; key < keys.size(); key++) {
                removed.remove(keys.get(key));
            }
            unsampled.forEach(sample::offer);
            settleMemory();
        });
        for (int key = 0; key < keys.size(); key++) {
            removed.add(keys.get(key));
            UrlSample.Entry entry = sample.remove(rank(keys, key));
            if (entry != null) {
                unsampled.add(entry);
            }
        }
        settleMemory();
    }

    GenerationStats stats() {
        return new GenerationStats(start, removed.size(), bloom.stats());
    }

    long storedBytes() {
        long bits = bloom.stats().stream().mapToLong(LayerStats::memoryBytes).sum();
        return bits + sample.memoryBytes() + 2L * Long.BYTES * removed.size();
    }

    /** The generation as it is now, to be written while changes go on. */
    record Frozen(long start, Image bits, Fingerprints removed, SampleContents sample) {
        void write(DataOutput out, boolean laterChangesWillBeReplayed) throws IOException {
            out.writeLong(start);
            bits.write(out, laterChangesWillBeReplayed);
            removed.write(out);
            sample.write(out);
        }
    }

    Frozen freeze() {
        return new Frozen(start, bloom.image(), Fingerprints.copyOf(removed), sample.contents());
    }

    /** Reads what {@link Frozen} wrote after the start time. */
    void read(DataInput in) throws IOException {
        bloom.read(in);
        Fingerprints keys = Fingerprints.read(in, this::reserveRemovals);
        for (int key = 0; key < keys.size(); key++) {
            removed.add(keys.get(key));
        }
        SampleContents.readInto(sample, in);
        settleMemory();
    }

    void close() {
        growthMemory.close();
        sampleMemory.close();
        removalMemory.close();
    }

    /** From bits that play no part in choosing the shard. */
    private static long rank(Fingerprints keys, int key) {
        return keys.low(key);
    }

    private Selection[] byRemoval(Fingerprints keys, Selection selection) {
        if (removed.isEmpty()) {
            return new Selection[] {selection, Selection.none()};
        }
        return selection.split(2, key -> removed.contains(keys.get(key)) ? REMOVED : NOT_REMOVED);
    }

    private void revive(Fingerprints keys, Selection selection, boolean[] added, List<Fingerprint> revived) {
        for (int i = 0; i < selection.size(); i++) {
            int key = selection.get(i);
            if (removed.remove(keys.get(key))) {
                revived.add(keys.get(key));
                added[key] = true;
            }
        }
    }

    void reserveRemovals(int count) {
        removalMemory.reserve(count * REMOVED_KEY_BYTES, "To keep more removals, this filter");
    }

    /** A sample that can't grow gets smaller instead: that is no reason to refuse a URL. */
    private void settleMemory() {
        removalMemory.forceResize(removed.size() * REMOVED_KEY_BYTES);
        while (!sampleMemory.tryResize(sample.memoryBytes())) {
            sample.shrink();
        }
    }
}
