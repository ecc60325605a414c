package dev.urlsieve.dedup;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.BloomFilter;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.sample.UrlSample;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.CrawlerKeyReader;
import dev.urlsieve.url.Credentials;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.KeyReader;
import dev.urlsieve.url.OpaqueKeyReader;
import dev.urlsieve.url.ParamNames;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** A set of URLs that may call a new one seen, at the chosen rate, but never a seen one new. */
public final class DedupFilter implements UrlFilter {
    private final FilterSettings settings;
    private final ParamNames dropParams;
    private final Hasher128 hasher;
    private final MemoryBudget.Account memory;
    private final BloomFilter bloom;
    private final UrlSample sample;
    private boolean deleted;

    public DedupFilter(FilterSettings settings, long seed, MemoryBudget.Account memory) {
        GrowthPlan plan = new GrowthPlan(settings.expectedInsertions(), settings.falsePositiveRate());
        memory.reserve(HeapFootprint.of(plan.layer(0)), "This filter");
        this.settings = settings;
        this.dropParams = new ParamNames(settings.dropParams());
        this.hasher = Fingerprints.hasher(seed);
        this.memory = memory;
        this.bloom = new BloomFilter(plan, layer -> memory.reserve(HeapFootprint.of(layer), "To grow, this filter"));
        this.sample = new UrlSample(settings.sampleSize());
    }

    @Override
    public Answers add(UrlBatch urls) {
        HashedBatch batch = new HashedBatch(urls, newReader(), hasher);
        return batch.answer(testAndSet(batch));
    }

    private synchronized boolean[] testAndSet(HashedBatch batch) {
        if (deleted) {
            throw new Refusal(Refusal.Kind.NOT_FOUND, "The filter was deleted during this request.");
        }
        boolean[] added = bloom.add(batch.keys, Selection.all(batch.keys));
        long sampleBytes = sample.memoryBytes();
        for (int key = 0; key < added.length; key++) {
            long rank = batch.keys.low(key);
            if (sample.admits(rank) && added[key]) {
                sample.offer(new UrlSample.Entry(rank, Credentials.removeFrom(batch.text(key))));
            }
        }
        while (!memory.tryReserve(sample.memoryBytes() - sampleBytes)) {
            sample.shrink();
        }
        return added;
    }

    @Override
    public Answers check(UrlBatch urls) {
        HashedBatch batch = new HashedBatch(urls, newReader(), hasher);
        Selection absent = Selection.all(batch.keys);
        bloom.dropPresent(batch.keys, absent);
        boolean[] present = new boolean[batch.keys.size()];
        Arrays.fill(present, true);
        for (int i = 0; i < absent.size(); i++) {
            present[absent.get(i)] = false;
        }
        return batch.answer(present);
    }

    @Override
    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return urls.read(index, newReader()).toString();
    }

    @Override
    public synchronized List<String> sample(int count) {
        return sample.draw(count, ThreadLocalRandom.current());
    }

    @Override
    public FilterSettings settings() {
        return settings;
    }

    @Override
    public synchronized FilterStats stats() {
        List<LayerStats> layers = bloom.stats();
        return new FilterStats(layers.stream().mapToLong(LayerStats::insertions).sum(), layers);
    }

    @Override
    public synchronized void delete() {
        deleted = true;
        memory.releaseAll();
    }

    private KeyReader newReader() {
        if (settings.kind() == FilterKind.BLACKLIST) {
            return new CanonicalUrlReader();
        }
        return settings.normalize() == Normalize.NONE
                ? new OpaqueKeyReader()
                : new CrawlerKeyReader(settings.sortQuery(), settings.keepFragment(), dropParams);
    }
}
