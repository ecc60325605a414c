package dev.urlsieve.blacklist.index;

import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.CheckedUrlReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rules with a name in them that would match a group of URLs. A pattern is a range of its URL, and is made only
 * where its site may have rules of that scope and depth.
 */
public final class Candidates {
    private static final int GROUP = 2048;

    /** Bounds the memory for the patterns that have to be confirmed. */
    private static final int GROUP_BYTES = 1 << 20;

    private static final Scope[] SCOPES = Scope.values();

    /** In place of a scope, for a page with one of its parameters. A hit sends the URL to the {@link QueryIndex}. */
    private static final byte PARAMETER = -1;

    /** A URL with more goes there without a hit. */
    private static final int MAX_PARAMETERS = 16;

    public final Fingerprints keys;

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

    public Candidates(RuleIndex index, int urls) {
        this.index = index;
        urlDepths = index.depths(Scope.URL);
        prefixDepths = index.depths(Scope.PREFIX);
        hostDepths = index.depths(Scope.HOST);
        domainDepths = index.depths(Scope.DOMAIN);
        subdomainDepths = index.depths(Scope.SUBDOMAINS);
        int perItem = (1 + CheckedUrlReader.MAX_OTHERS)
                * (1
                        + (has(urlDepths, 1) ? MAX_PARAMETERS : 0)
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

    /** Returns false if the URL has too many parameters, and so must be looked for in the {@link QueryIndex}. */
    public boolean addFor(int subject, CanonicalUrl url, long siteMarks) {
        long urls = urlDepths & SiteMarks.depths(siteMarks, Scope.URL);
        long prefixes = prefixDepths & SiteMarks.depths(siteMarks, Scope.PREFIX);
        long domains = domainDepths & SiteMarks.depths(siteMarks, Scope.DOMAIN);
        long subdomains = subdomainDepths & SiteMarks.depths(siteMarks, Scope.SUBDOMAINS);
        boolean needsQuery = url.hasQuery() && has(urls, 1);
        boolean isWhole = true;
        if (needsQuery || has(urls, 0)) {
            add(subject, Scope.URL, url, url.hostStartAfterWww(), url.pathEndBeforeSlash());
            isWhole = !needsQuery || addParameters(subject, url);
        }
        if (prefixes != 0) {
            addPrefixes(subject, url, prefixes);
        }
        if ((hostDepths & SiteMarks.depths(siteMarks, Scope.HOST)) != 0) {
            add(subject, Scope.HOST, url, url.hostStart(), url.pathStart());
        }
        if ((domains | subdomains) != 0) {
            addDomains(subject, url, domains, subdomains);
        }
        return isWhole;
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
        index.bloom.retainAbsent(keys, absent);
        return absent.size() == keys.size() ? null : absent.dropped(keys);
    }

    int subject(int candidate) {
        return subjects[candidate];
    }

    boolean isParameter(int candidate) {
        return scopes[candidate] == PARAMETER;
    }

    /** Takes the candidate's own URL. */
    Hit hit(int candidate, CanonicalUrl url) {
        int to = url.hostStart() + ends[candidate];
        return new Hit(
                subjects[candidate],
                SCOPES[scopes[candidate]],
                Arrays.copyOfRange(url.bytes(), url.hostStart() + starts[candidate], to),
                keys.low(candidate),
                to > url.pathStart() ? Hit.Reach.PAGE : Hit.Reach.SITE);
    }

    /** The last candidate must be the URL's page. */
    private boolean addParameters(int subject, CanonicalUrl url) {
        int page = keys.size() - 1;
        int end = url.queryStart();
        while (end < url.end() && keys.size() - page <= MAX_PARAMETERS) {
            int start = end + 1;
            end = ByteScan.indexOf(url.bytes(), start, url.end(), '&');
            subjects[keys.size()] = subject;
            scopes[keys.size()] = PARAMETER;
            keys.addSum(keys.high(page), keys.low(page), index.hasher(Scope.URL), url.bytes(), start, end - start);
        }
        return end == url.end();
    }

    private void addPrefixes(int subject, CanonicalUrl url, long depths) {
        int from = url.hostStartAfterWww();
        int end = url.pathStart();
        for (int depth = 0; ; depth++) {
            if (has(depths, depth)) {
                add(subject, Scope.PREFIX, url, from, end);
            }
            if (!hasDeeper(depths, depth) || end + 1 >= url.queryStart()) {
                return;
            }
            end = ByteScan.indexOf(url.bytes(), end + 1, url.queryStart(), '/');
        }
    }

    private void addDomains(int subject, CanonicalUrl url, long domains, long subdomains) {
        int dot = url.pathStart();
        for (int depth = 1; dot >= url.hostStart() && hasDeeper(domains | subdomains, depth - 1); depth++) {
            dot = ByteScan.lastIndexOf(url.bytes(), url.hostStart(), dot, '.');
            if (dot >= url.hostStart() && has(subdomains, depth)) {
                add(subject, Scope.SUBDOMAINS, url, dot + 1, url.pathStart());
            }
            if (has(domains, depth)) {
                add(subject, Scope.DOMAIN, url, dot + 1, url.pathStart());
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // Storing a reference would cost a garbage collector barrier.
    private void add(int subject, Scope scope, CanonicalUrl url, int from, int to) {
        int candidate = keys.size();
        subjects[candidate] = subject;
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
