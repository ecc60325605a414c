package dev.urlsieve.blacklist;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.urlsieve.bytes.ByteScan;

/**
 * One bit for the last two labels of each rule's host. Most clean URLs are on sites with no rule at all, and this
 * clears them in one probe where the Bloom filter takes one for each pattern. Reading needs no lock.
 */
final class SiteMarks {
    private static final int RULES_A_WORD = 8;

    private final long[] words;
    private boolean allMarked;

    SiteMarks(long expectedRules) {
        words = new long[(int) (bytesFor(expectedRules) / Long.BYTES)];
    }

    static long bytesFor(long expectedRules) {
        return Math.min(expectedRules / RULES_A_WORD + 1, 1 << 27) * Long.BYTES;
    }

    static long siteOf(byte[] text, int hostStart, int hostEnd, Hasher64 hasher) {
        int lastDot = ByteScan.lastIndexOf(text, hostStart, hostEnd, '.');
        int site = Math.max(hostStart, ByteScan.lastIndexOf(text, hostStart, lastDot, '.') + 1);
        return hasher.hashBytesToLong(text, site, hostEnd - site);
    }

    void mark(long site) {
        words[word(site)] |= 1L << site;
    }

    /** For a rule on a whole top-level domain, which every pair of labels under it would have to stand for. */
    void markAll() {
        allMarked = true;
    }

    boolean isMarked(long site) {
        return allMarked || ((words[word(site)] >>> site) & 1) != 0;
    }

    private int word(long site) {
        return (int) (((site >>> Integer.SIZE) * words.length) >>> Integer.SIZE);
    }
}
