package dev.urlsieve.blacklist;

import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.CanonicalUrl;
import java.util.Arrays;

/**
 * The patterns that would match a group of URLs if they were rules, each URL's most specific first. A pattern is a
 * range of its URL, and is made only where the index has rules of that scope and depth.
 */
final class Candidates {
    private static final int GROUP = 2048;

    /** Bounds the memory for the patterns that have to be confirmed. */
    private static final int GROUP_BYTES = 1 << 20;

    private static final Scope[] SCOPES = Scope.values();

    final Fingerprints keys;

    private final RuleIndex index;
    private final long urlDepths;
    private final long prefixDepths;
    private final long hostDepths;
    private final long domainDepths;
    private final long subdomainDepths;

    // For each candidate: its item, its scope, and its range counted from the host's start.
    private final int[] items;
    private final byte[] scopes;
    private final int[] starts;
    private final int[] ends;
    private int patternBytes;

    Candidates(RuleIndex index, int urls) {
        this.index = index;
        urlDepths = index.depths(Scope.URL);
        prefixDepths = index.depths(Scope.PREFIX);
        hostDepths = index.depths(Scope.HOST);
        domainDepths = index.depths(Scope.DOMAIN);
        subdomainDepths = index.depths(Scope.SUBDOMAINS);
        int perUrl = Long.bitCount(urlDepths)
                + Long.bitCount(prefixDepths)
                + Long.bitCount(hostDepths)
                + Long.bitCount(domainDepths)
                + Long.bitCount(subdomainDepths);
        int capacity = (int) Math.min((long) urls * perUrl, GROUP + perUrl);
        keys = new Fingerprints(capacity);
        items = new int[capacity];
        scopes = new byte[capacity];
        starts = new int[capacity];
        ends = new int[capacity];
    }

    void addFor(int item, CanonicalUrl url) {
        if (!index.sites.mightHaveRules(url.bytes(), url.hostStart(), url.pathStart())) {
            return;
        }
        if (url.hasQuery() && has(urlDepths, 1)) {
            add(item, Scope.URL, url, url.hostStart(), url.end());
        }
        if (has(urlDepths, 0)) {
            add(item, Scope.URL, url, url.hostStart(), url.queryStart());
        }
        if (prefixDepths != 0) {
            addPrefixes(item, url, 0, url.pathStart());
        }
        if (hostDepths != 0) {
            add(item, Scope.HOST, url, url.hostStart(), url.pathStart());
        }
        if ((domainDepths | subdomainDepths) != 0) {
            addDomains(item, url, 1, url.pathStart());
        }
    }

    boolean isFull() {
        return keys.size() >= GROUP || patternBytes >= GROUP_BYTES;
    }

    void clear() {
        keys.clear();
        patternBytes = 0;
    }

    int item(int candidate) {
        return items[candidate];
    }

    Scope scope(int candidate) {
        return SCOPES[scopes[candidate]];
    }

    byte[] pattern(int candidate, CanonicalUrl url) {
        return Arrays.copyOfRange(url.bytes(), url.hostStart() + starts[candidate], url.hostStart() + ends[candidate]);
    }

    /** The prefix of {@code depth} segments ends at {@code end}. */
    private void addPrefixes(int item, CanonicalUrl url, int depth, int end) {
        if (hasDeeper(prefixDepths, depth) && end + 1 < url.queryStart()) {
            addPrefixes(item, url, depth + 1, ByteScan.indexOf(url.bytes(), end + 1, url.queryStart(), '/'));
        }
        if (has(prefixDepths, depth)) {
            add(item, Scope.PREFIX, url, url.hostStart(), end);
        }
    }

    /** The domain of {@code depth} labels begins with the label that ends at {@code labelEnd}. */
    private void addDomains(int item, CanonicalUrl url, int depth, int labelEnd) {
        int dot = ByteScan.lastIndexOf(url.bytes(), url.hostStart(), labelEnd, '.');
        boolean isWholeHost = dot < url.hostStart();
        if (!isWholeHost && hasDeeper(domainDepths | subdomainDepths, depth)) {
            addDomains(item, url, depth + 1, dot);
        }
        if (!isWholeHost && has(subdomainDepths, depth)) {
            add(item, Scope.SUBDOMAINS, url, dot + 1, url.pathStart());
        }
        if (has(domainDepths, depth)) {
            add(item, Scope.DOMAIN, url, dot + 1, url.pathStart());
        }
    }

    @SuppressWarnings("EnumOrdinal") // Storing a reference would cost a garbage collector barrier.
    private void add(int item, Scope scope, CanonicalUrl url, int from, int to) {
        int candidate = keys.size();
        items[candidate] = item;
        scopes[candidate] = (byte) scope.ordinal();
        starts[candidate] = from - url.hostStart();
        ends[candidate] = to - url.hostStart();
        patternBytes += to - from;
        keys.add(index.hasher(scope), url.bytes(), from, to - from);
    }

    private static boolean has(long depths, int depth) {
        return ((depths >>> depth) & 1) != 0;
    }

    private static boolean hasDeeper(long depths, int depth) {
        return ((depths >>> depth) >>> 1) != 0;
    }
}
