package dev.urlsieve.blacklist.index;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.bytes.ByteScan;

/**
 * A few bits for the last two labels of each rule's host, all in one word: one says that the site has rules, and one
 * for each scope and depth says which. Most clean URLs are on sites with no rule at all, and this clears them in one
 * probe where the Bloom filter takes one for each pattern. Sites share words, so a bit may be set wrongly. Reading
 * needs no lock.
 */
final class SiteMarks {
    private static final int RULES_A_WORD = 8;
    private static final int BITS_BETWEEN_SCOPES = 8;

    private final long[] words;
    private long forAllSites;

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

    static boolean hasRules(long marks) {
        return (marks & 1) != 0;
    }

    /** A bit for each {@link Target#depth} at which a site with these marks might have a rule of the scope. */
    static long depths(long marks, Scope scope) {
        return Long.rotateRight(marks, offset(scope));
    }

    void mark(long site, Scope scope, int depth) {
        words[word(site)] |= Long.rotateLeft(marksOf(scope, depth), (int) site);
    }

    /** For a rule on a whole top-level domain, which every pair of labels under it would have to stand for. */
    void markAll(Scope scope, int depth) {
        forAllSites |= marksOf(scope, depth);
    }

    long marks(long site) {
        return Long.rotateRight(words[word(site)], (int) site) | forAllSites;
    }

    private static long marksOf(Scope scope, int depth) {
        return 1 | Long.rotateLeft(1L << depth, offset(scope));
    }

    @SuppressWarnings("EnumOrdinal") // A bit set.
    private static int offset(Scope scope) {
        return 1 + BITS_BETWEEN_SCOPES * scope.ordinal();
    }

    private int word(long site) {
        return (int) (((site >>> Integer.SIZE) * words.length) >>> Integer.SIZE);
    }
}
