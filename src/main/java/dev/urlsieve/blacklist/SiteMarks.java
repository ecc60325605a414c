package dev.urlsieve.blacklist;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.urlsieve.bytes.ByteScan;

/**
 * One bit for the last two labels of each rule's host. Most clean URLs are on sites with no rule at all, and this
 * clears them in one probe where the Bloom filter takes one for each pattern. Reading needs no lock.
 */
final class SiteMarks {
    private static final int RULES_A_WORD = 8;

    private final Hasher64 hasher;
    private final long[] words;
    private boolean allMarked;

    SiteMarks(long expectedRules, long seed) {
        hasher = Hashing.xxh3_64(seed);
        words = new long[(int) (bytesFor(expectedRules) / Long.BYTES)];
    }

    static long bytesFor(long expectedRules) {
        return Math.min(expectedRules / RULES_A_WORD + 1, 1 << 27) * Long.BYTES;
    }

    void mark(byte[] pattern) {
        int hostEnd = ByteScan.indexOf(pattern, 0, pattern.length, '/');
        long hash = hash(pattern, 0, hostEnd);
        words[word(hash)] |= 1L << hash;
    }

    /** For a rule on a whole top-level domain, which every pair of labels under it would have to stand for. */
    void markAll() {
        allMarked = true;
    }

    boolean mightHaveRules(byte[] text, int hostStart, int hostEnd) {
        long hash = hash(text, hostStart, hostEnd);
        return allMarked || ((words[word(hash)] >>> hash) & 1) != 0;
    }

    private long hash(byte[] text, int hostStart, int hostEnd) {
        int lastDot = ByteScan.lastIndexOf(text, hostStart, hostEnd, '.');
        int site = Math.max(hostStart, ByteScan.lastIndexOf(text, hostStart, lastDot, '.') + 1);
        return hasher.hashBytesToLong(text, site, hostEnd - site);
    }

    private int word(long hash) {
        return (int) (((hash >>> Integer.SIZE) * words.length) >>> Integer.SIZE);
    }
}
