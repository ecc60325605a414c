package dev.urlsieve.sample;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A uniform sample of distinct URLs: those whose hash ranks under a threshold. The threshold only falls, so a removal
 * shrinks the sample without biasing it. Only {@link #admits} is thread-safe.
 */
public final class UrlSample {
    /** An entry's objects in the pool and the tree, apart from its text. */
    private static final int ENTRY_OVERHEAD_BYTES = 200;

    /** A sample of URLs far longer than usual holds fewer of them. */
    private static final int MAX_MEAN_ENTRY_BYTES = 2048;

    private static final int SPARE_BYTES = 256 * 1024;
    private static final long MAX_BYTES = 36L << 20;

    public record Entry(long rank, String url) implements Serializable {}

    private final int capacity;
    private final long maxBytes;
    private final RandomPool<Entry> pool = new RandomPool<>();
    private final TreeMap<Long, Entry> byRank = new TreeMap<>();
    private volatile long threshold;
    private long memoryBytes;

    public UrlSample(int capacity) {
        this.capacity = capacity;
        maxBytes = Math.min(MAX_BYTES, (long) capacity * MAX_MEAN_ENTRY_BYTES + SPARE_BYTES);
        threshold = capacity == 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** Lets a caller skip making the text of the many URLs that could not enter. */
    public boolean admits(long rank) {
        return rank < threshold;
    }

    public long threshold() {
        return threshold;
    }

    public void offer(Entry entry) {
        if (admits(entry.rank) && byRank.putIfAbsent(entry.rank, entry) == null) {
            pool.insert(entry);
            memoryBytes += memoryBytes(entry);
            while (pool.size() > capacity || memoryBytes > maxBytes) {
                shrink();
            }
        }
    }

    public @Nullable Entry remove(long rank) {
        Entry entry = byRank.remove(rank);
        if (entry != null) {
            pool.delete(entry);
            memoryBytes -= memoryBytes(entry);
        }
        return entry;
    }

    /** Lowers the threshold by one entry. */
    public void shrink() {
        lowerThreshold(byRank.lastKey());
    }

    /** A uniform sample of all that the given samples, of different URLs, stand for. */
    public static UrlSample merge(List<UrlSample> samples, int capacity) {
        if (samples.size() == 1) {
            return samples.get(0);
        }
        UrlSample merged = new UrlSample(capacity);
        samples.forEach(sample -> merged.include(sample.contents()));
        return merged;
    }

    public SampleContents contents() {
        return new SampleContents(threshold, List.copyOf(byRank.values()));
    }

    /** The part of the contents that recent offers brought in. */
    public SampleContents contentsAmong(List<Long> ranks) {
        return new SampleContents(
                threshold, ranks.stream().filter(this::admits).map(byRank::get).toList());
    }

    public void include(SampleContents contents) {
        lowerThreshold(contents.threshold());
        contents.entries().forEach(this::offer);
    }

    private void lowerThreshold(long rank) {
        threshold = Math.min(threshold, rank);
        while (!byRank.isEmpty() && !admits(byRank.lastKey())) {
            remove(byRank.lastKey());
        }
    }

    /** Up to {@code count} different URLs, each as likely as any other. */
    public List<String> draw(int count, RandomGenerator random) {
        // Two entries have the same text where their URLs differed only in a password.
        Set<String> urls = new LinkedHashSet<>();
        List<Entry> drawn = new ArrayList<>();
        while (urls.size() < count && pool.size() > 0) {
            Entry entry = pool.getRandom(random);
            pool.delete(entry);
            drawn.add(entry);
            urls.add(entry.url);
        }
        drawn.forEach(pool::insert);
        return List.copyOf(urls);
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    private static long memoryBytes(Entry entry) {
        return ENTRY_OVERHEAD_BYTES + (long) entry.url.length();
    }
}
