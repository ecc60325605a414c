package dev.urlsieve.blacklist;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CheckedUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules with a name in them that would match a group of URLs. A pattern is a range of its URL, and is made only
 * where the index has rules of that scope and depth.
 */
final class Candidates {
    private static final int GROUP = 2048;

    /** Bounds the memory for the patterns that have to be confirmed. */
    private static final int GROUP_BYTES = 1 << 20;

    private static final Scope[] SCOPES = Scope.values();

    /** In place of a scope, for a page that may have rules with a query. */
    private static final byte QUERIED_PAGE = -1;

    final Fingerprints keys;

    private final RuleIndex index;
    private final long urlDepths;
    private final long prefixDepths;
    private final long hostDepths;
    private final long domainDepths;
    private final long subdomainDepths;

    // For each candidate: its subject, its scope, and its range counted from the host's start.
    private final int[] subjects;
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
        int perItem = (1 + CheckedUrlReader.MAX_OTHERS)
                * (Long.bitCount(urlDepths)
                        + Long.bitCount(prefixDepths)
                        + Long.bitCount(hostDepths)
                        + Long.bitCount(domainDepths)
                        + Long.bitCount(subdomainDepths));
        int capacity = (int) Math.min((long) urls * perItem, GROUP + perItem);
        keys = new Fingerprints(capacity);
        subjects = new int[capacity];
        scopes = new byte[capacity];
        starts = new int[capacity];
        ends = new int[capacity];
    }

    void addFor(int subject, CanonicalUrl url) {
        int withoutWww = url.hostStartAfterWww();
        if (url.hasQuery() && has(urlDepths, 1)) {
            add(subject, QUERIED_PAGE, index.queriedPageHasher, url, withoutWww, url.pathEndBeforeSlash());
        }
        if (has(urlDepths, 0)) {
            add(subject, Scope.URL, url, withoutWww, url.pathEndBeforeSlash());
        }
        if (prefixDepths != 0) {
            addPrefixes(subject, url, withoutWww);
        }
        if (hostDepths != 0) {
            add(subject, Scope.HOST, url, url.hostStart(), url.pathStart());
        }
        if ((domainDepths | subdomainDepths) != 0) {
            addDomains(subject, url);
        }
    }

    boolean isFull() {
        return keys.size() >= GROUP || patternBytes >= GROUP_BYTES;
    }

    void clear() {
        keys.clear();
        patternBytes = 0;
    }

    /** For each candidate, whether the Bloom filter has it. Null if it has none of them. */
    boolean @Nullable [] mightBeRules() {
        Selection absent = Selection.all(keys);
        index.bloom.dropPresent(keys, absent);
        return absent.size() == keys.size() ? null : absent.dropped(keys);
    }

    int subject(int candidate) {
        return subjects[candidate];
    }

    /** Takes the candidate's own URL. */
    void addHits(int candidate, CanonicalUrl url, List<Hit> hits) throws InvalidUrlException {
        int from = url.hostStart() + starts[candidate];
        int to = url.hostStart() + ends[candidate];
        if (scopes[candidate] == QUERIED_PAGE) {
            requireNonNull(index.queries).search(subjects[candidate], url.text(from, to), url.sortedParameters(), hits);
        } else {
            hits.add(new Hit(
                    subjects[candidate],
                    SCOPES[scopes[candidate]],
                    Arrays.copyOfRange(url.bytes(), from, to),
                    keys.low(candidate),
                    to > url.pathStart() ? Hit.Reach.PAGE : Hit.Reach.SITE));
        }
    }

    private void addPrefixes(int subject, CanonicalUrl url, int from) {
        int end = url.pathStart();
        for (int depth = 0; ; depth++) {
            if (has(prefixDepths, depth)) {
                add(subject, Scope.PREFIX, url, from, end);
            }
            if (!hasDeeper(prefixDepths, depth) || end + 1 >= url.queryStart()) {
                return;
            }
            end = ByteScan.indexOf(url.bytes(), end + 1, url.queryStart(), '/');
        }
    }

    private void addDomains(int subject, CanonicalUrl url) {
        int dot = url.pathStart();
        for (int depth = 1; dot >= url.hostStart() && hasDeeper(domainDepths | subdomainDepths, depth - 1); depth++) {
            dot = ByteScan.lastIndexOf(url.bytes(), url.hostStart(), dot, '.');
            if (dot >= url.hostStart() && has(subdomainDepths, depth)) {
                add(subject, Scope.SUBDOMAINS, url, dot + 1, url.pathStart());
            }
            if (has(domainDepths, depth)) {
                add(subject, Scope.DOMAIN, url, dot + 1, url.pathStart());
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // Storing a reference would cost a garbage collector barrier.
    private void add(int subject, Scope scope, CanonicalUrl url, int from, int to) {
        add(subject, (byte) scope.ordinal(), index.hasher(scope), url, from, to);
    }

    private void add(int subject, byte scope, Hasher128 hasher, CanonicalUrl url, int from, int to) {
        int candidate = keys.size();
        subjects[candidate] = subject;
        scopes[candidate] = scope;
        starts[candidate] = from - url.hostStart();
        ends[candidate] = to - url.hostStart();
        patternBytes += to - from;
        keys.add(hasher, url.bytes(), from, to - from);
    }

    private static boolean has(long depths, int depth) {
        return ((depths >>> depth) & 1) != 0;
    }

    private static boolean hasDeeper(long depths, int depth) {
        return ((depths >>> depth) >>> 1) != 0;
    }
}
