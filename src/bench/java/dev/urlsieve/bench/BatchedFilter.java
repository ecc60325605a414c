package dev.urlsieve.bench;

import static dev.urlsieve.testing.GeneratedUrls.LENGTH;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.BloomFilter;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.Insertions;
import dev.urlsieve.bloom.Selection;

/** Our Bloom filter with its hashing, fed pages of generated URLs. */
final class BatchedFilter {
    final BloomFilter bloom;

    private final Hasher128 hasher = Fingerprints.hasher(1);

    BatchedFilter(long expectedKeys, double rate) {
        bloom = new BloomFilter(new GrowthPlan(expectedKeys, rate), BloomFilter.Allocator.UNLIMITED);
    }

    /** Returns how many were new. */
    int add(byte[] page) {
        Fingerprints keys = hash(page);
        Insertions insertions = new Insertions(keys);
        bloom.add(keys, Selection.all(keys), insertions);
        int count = 0;
        for (int key = 0; key < keys.size(); key++) {
            count += insertions.isNew(key) ? 1 : 0;
        }
        return count;
    }

    /** Returns how many were present. */
    int check(byte[] page) {
        Fingerprints keys = hash(page);
        Selection absent = Selection.all(keys);
        bloom.retainAbsent(keys, absent);
        return keys.size() - absent.size();
    }

    private Fingerprints hash(byte[] page) {
        Fingerprints keys = new Fingerprints(page.length / LENGTH);
        for (int at = 0; at < page.length; at += LENGTH) {
            keys.add(hasher, page, at, LENGTH);
        }
        return keys;
    }
}
