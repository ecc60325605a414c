package dev.urlsieve.blacklist.pattern;

import dev.urlsieve.url.CanonicalUrl;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** All the patterns of a blacklist, whatever their source. One thread may add while any number match. */
public final class PatternIndex {
    private record Id(String text, boolean isRegex) {}

    private final Set<Id> known = new HashSet<>();

    /** Most patterns name a site. Kept apart, they cost the URLs of other sites nothing. */
    private final LiteralIndex onSites = new LiteralIndex();

    private final LiteralIndex anywhere = new LiteralIndex();
    private final List<UrlPattern> unindexed = new CopyOnWriteArrayList<>();

    public boolean has(String text, boolean isRegex) {
        return known.contains(new Id(text, isRegex));
    }

    public void add(List<UrlPattern> patterns) {
        Map<Boolean, List<UrlPattern>> byNamingSite = patterns.stream()
                .filter(pattern -> known.add(new Id(pattern.text, pattern.isRegex)))
                .filter(pattern -> !(pattern.isUnindexed() && unindexed.add(pattern)))
                .collect(Collectors.partitioningBy(pattern -> pattern.site() != null));
        onSites.add(byNamingSite.getOrDefault(true, List.of()));
        anywhere.add(byNamingSite.getOrDefault(false, List.of()));
    }

    public boolean hasUnindexed() {
        return !unindexed.isEmpty();
    }

    /** Whether there is a pattern that can match on any site. */
    public boolean hasGeneral() {
        return !anywhere.isEmpty() || hasUnindexed();
    }

    /** Adds those that the URL might match. */
    public void search(CanonicalUrl url, boolean siteHasPatterns, Set<UrlPattern> found) {
        search(url.bytes(), url.hostStart() - CanonicalUrl.SEPARATOR.length(), url.end(), siteHasPatterns, found);
        byte[] written = url.asWritten();
        if (written != null) {
            search(written, 0, written.length, siteHasPatterns, found);
        }
        if (hasUnindexed()) {
            found.addAll(unindexed);
        }
    }

    private void search(byte[] text, int from, int to, boolean siteHasPatterns, Set<UrlPattern> found) {
        if (!anywhere.isEmpty()) {
            anywhere.search(text, from, to, found);
        }
        if (siteHasPatterns) {
            onSites.search(text, from, to, found);
        }
    }
}
