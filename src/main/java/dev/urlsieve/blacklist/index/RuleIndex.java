package dev.urlsieve.blacklist.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElseGet;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.urlsieve.blacklist.pattern.AddressRange;
import dev.urlsieve.blacklist.pattern.PatternIndex;
import dev.urlsieve.blacklist.pattern.RangeIndex;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.bloom.BloomFilter;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.Insertions;
import dev.urlsieve.bloom.LayerShape;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.HeapFootprint;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.sample.UrlSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What is kept in memory about the rules: a Bloom filter that keeps clean URLs away from the store, the sites and
 * depths at which there are rules at all, the rules that no key can find, and a sample. It may hold more than the
 * store does, never less. Checks need no lock.
 */
@SuppressWarnings("EnumOrdinal") // Tables by scope.
public final class RuleIndex {
    private static final Scope[] SCOPES = Scope.values();
    private static final String PURPOSE = "This blacklist";

    final BloomFilter bloom;
    final SiteMarks sites;

    final PatternIndex patterns = new PatternIndex();
    final RangeIndex ranges = new RangeIndex();

    /** Made with the first such rule. */
    volatile @Nullable QueryIndex queries;

    private final Hasher128[] hashers = new Hasher128[SCOPES.length];
    private final Hasher64 siteHasher;
    private final AtomicLongArray depths = new AtomicLongArray(SCOPES.length);
    private final UrlSample sample;
    private final int sampleSize;
    private final long expectedQueryNodes;
    private final MemoryBudget.Account memory;
    private final MemoryBudget.Account sampleMemory;
    private final BloomFilter.Allocator allocator = new BloomFilter.Allocator() {
        @Override
        public <T> T allocate(int depth, LayerShape shape, Supplier<T> allocation) {
            return memory.allocate(HeapFootprint.of(shape), PURPOSE, allocation);
        }
    };

    public RuleIndex(FilterDefinition definition, long expectedRules, long knownQueryNodes, MemoryBudget budget) {
        Arrays.setAll(hashers, scope -> Fingerprints.hasher(definition.seed() + scope));

        siteHasher = Hashing.xxh3_64(definition.seed());
        expectedQueryNodes = Math.max(knownQueryNodes, expectedRules / 10 + 1);
        sampleSize = definition.settings().sampleSize();
        sample = new UrlSample(sampleSize);
        memory = budget.openAccount();
        sampleMemory = budget.openAccount();
        bloom = new BloomFilter(
                new GrowthPlan(expectedRules, definition.settings().falsePositiveRate()), allocator);
        try {
            sites = memory.allocate(
                    HeapFootprint.ofArray(SiteMarks.bytesFor(expectedRules)),
                    PURPOSE,
                    () -> new SiteMarks(expectedRules));
        } catch (Refusal refusal) {
            memory.close();
            throw refusal;
        }
    }

    Hasher128 hasher(Scope scope) {
        return hashers[scope.ordinal()];
    }

    long siteOf(byte[] text, int hostStart, int hostEnd) {
        return SiteMarks.siteOf(text, hostStart, hostEnd, siteHasher);
    }

    /** A bit for each {@link Target#depth} that a rule of this scope has. */
    long depths(Scope scope) {
        return depths.get(scope.ordinal());
    }

    /** Takes rules by their keys in the store. */
    public void add(List<byte[]> rules) {
        Fingerprints keys = new Fingerprints(rules.size());
        List<UrlPattern> newPatterns = new ArrayList<>();
        List<String> withQuery = new ArrayList<>();
        for (byte[] rule : rules) {
            Target target = StoreKeys.target(rule);
            int scope = target.scope().ordinal();
            depths.lazySet(scope, depths.get(scope) | (1L << target.depth()));
            byte[] pattern = target.pattern().getBytes(ISO_8859_1);
            keys.add(hashers[scope], pattern, 0, pattern.length);
            long rank = keys.low(keys.size() - 1);
            if (sample.admits(rank) && StoreKeys.tier(rule).action == Action.BLOCK) {
                sample.offer(new UrlSample.Entry(rank, scope + target.pattern()));
            }
            if (target.scope() == Scope.URL && target.depth() > 0) {
                keys.removeLast();
                addQueryKey(target.pattern(), keys);
                withQuery.add(target.pattern());
            }
            if (target.scope() == Scope.RANGE) {
                addRange(target.range());
            } else if (!target.scope().isPattern()) {
                markSite(target, pattern);
            } else if (!patterns.has(target.pattern(), target.scope() == Scope.REGEX)) {
                newPatterns.add(target.compile());
            }
        }
        while (!sampleMemory.tryResize(sample.memoryBytes())) {
            sample.shrink();
        }
        addPatterns(newPatterns);
        addQueries(withQuery);
        bloom.add(keys, Selection.all(keys), new Insertions(keys));
    }

    /** The sampled block rules in random order. Some may have been removed since. */
    Stream<Target> sample(RandomGenerator random) {
        return sample.draw(sampleSize, random).stream()
                .map(entry -> new Target(SCOPES[entry.charAt(0) - '0'], entry.substring(1)));
    }

    void close() {
        memory.close();
        sampleMemory.close();
    }

    /** The Bloom filter has a rule with a query under its page and its longest parameter, which is likely an id. */
    private void addQueryKey(String pattern, Fingerprints keys) {
        int query = pattern.indexOf('?');
        byte[] longest = Stream.of(StringUtils.split(pattern.substring(query + 1), '&'))
                .max(Comparator.comparingInt(String::length))
                .orElse("")
                .getBytes(ISO_8859_1);
        HashValue128 page = hasher(Scope.URL).hashBytesTo128Bits(pattern.getBytes(ISO_8859_1), 0, query);
        keys.addSum(
                page.getMostSignificantBits(),
                page.getLeastSignificantBits(),
                hasher(Scope.URL),
                longest,
                0,
                longest.length);
    }

    private void markSite(Target target, byte[] pattern) {
        sites.mark(
                siteOf(pattern, 0, ByteScan.indexOf(pattern, 0, pattern.length, '/')), target.scope(), target.depth());
        if (target.coversSubdomains() && target.depth() == 1) {
            sites.markAll(target.scope(), 1);
        }
    }

    private void addRange(AddressRange range) {
        if (!ranges.has(range)) {
            memory.reserve(RangeIndex.BYTES_A_RANGE, PURPOSE);
            ranges.add(range);
        }
    }

    private void addPatterns(List<UrlPattern> fresh) {
        memory.reserve(fresh.stream().mapToLong(UrlPattern::memoryBytes).sum(), PURPOSE);
        for (UrlPattern pattern : fresh) {
            String site = pattern.site();
            if (site != null) {
                sites.mark(siteOf(site.getBytes(ISO_8859_1), 0, site.length()), Scope.PATTERN, 0);
            }
        }
        patterns.add(fresh);
    }

    private void addQueries(List<String> withQuery) {
        if (!withQuery.isEmpty()) {
            QueryIndex index = requireNonNullElseGet(
                    queries, () -> new QueryIndex(hasher(Scope.URL), expectedQueryNodes, allocator));
            queries = index;
            index.add(withQuery);
        }
    }
}
