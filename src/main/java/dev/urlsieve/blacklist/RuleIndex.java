package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.BloomFilter;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.Insertions;
import dev.urlsieve.bloom.LayerShape;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.sample.UrlSample;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * What is kept in memory about the rules: a Bloom filter that keeps clean URLs away from the store, the sites and
 * depths at which there are rules at all, and a sample. It may hold more than the store does, never less. Checks need
 * no lock.
 */
@SuppressWarnings("EnumOrdinal") // Tables by scope.
final class RuleIndex {
    private static final Scope[] SCOPES = Scope.values();

    final BloomFilter bloom;
    final SiteMarks sites;

    private final Hasher128[] hashers = new Hasher128[SCOPES.length];
    private final AtomicLongArray depths = new AtomicLongArray(SCOPES.length);
    private final UrlSample sample;
    private final int sampleSize;
    private final MemoryBudget.Account bitsMemory;
    private final MemoryBudget.Account sampleMemory;

    RuleIndex(FilterDefinition definition, long expectedRules, MemoryBudget budget) {
        Arrays.setAll(hashers, scope -> Fingerprints.hasher(definition.seed() + scope));
        sampleSize = definition.settings().sampleSize();
        sample = new UrlSample(sampleSize);
        bitsMemory = budget.openAccount();
        sampleMemory = budget.openAccount();
        GrowthPlan plan = new GrowthPlan(expectedRules, definition.settings().falsePositiveRate());
        bloom = new BloomFilter(plan, new BloomFilter.Allocator() {
            @Override
            public <T> T allocate(int depth, LayerShape shape, Supplier<T> allocation) {
                return bitsMemory.allocate(HeapFootprint.of(shape), "This blacklist", allocation);
            }
        });
        try {
            sites = bitsMemory.allocate(
                    HeapFootprint.ofArray(SiteMarks.bytesFor(expectedRules)),
                    "This blacklist",
                    () -> new SiteMarks(expectedRules, definition.seed()));
        } catch (Refusal refusal) {
            bitsMemory.close();
            throw refusal;
        }
    }

    Hasher128 hasher(Scope scope) {
        return hashers[scope.ordinal()];
    }

    /** A bit for each {@link Target#depth} that a rule of this scope has. */
    long depths(Scope scope) {
        return depths.get(scope.ordinal());
    }

    /** Takes rules by their keys in the store. */
    void add(List<byte[]> rules) {
        Fingerprints keys = new Fingerprints(rules.size());
        for (byte[] rule : rules) {
            Target target = StoreKeys.target(rule);
            int scope = target.scope().ordinal();
            depths.lazySet(scope, depths.get(scope) | (1L << target.depth()));
            byte[] pattern = target.pattern().getBytes(ISO_8859_1);
            keys.add(hashers[scope], pattern, 0, pattern.length);
            sites.mark(pattern);
            if (target.coversSubdomains() && target.depth() == 1) {
                sites.markAll();
            }
            long rank = keys.low(keys.size() - 1);
            if (sample.admits(rank) && StoreKeys.tier(rule).action == Action.BLOCK) {
                sample.offer(new UrlSample.Entry(rank, scope + target.pattern()));
            }
        }
        while (!sampleMemory.tryResize(sample.memoryBytes())) {
            sample.shrink();
        }
        bloom.add(keys, Selection.all(keys), new Insertions(keys));
    }

    /** The sampled block rules in random order. Some may have been removed since. */
    Stream<Target> sample(RandomGenerator random) {
        return sample.draw(sampleSize, random).stream()
                .map(entry -> new Target(SCOPES[entry.charAt(0) - '0'], entry.substring(1)));
    }

    void close() {
        bitsMemory.close();
        sampleMemory.close();
    }
}
