package dev.urlsieve.blacklist.index;

import dev.urlsieve.blacklist.pattern.AddressRange;
import dev.urlsieve.blacklist.pattern.UrlPattern;
import dev.urlsieve.blacklist.pattern.UrlText;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.url.CanonicalUrl;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds, from memory alone, the rules that might match a group of URLs. Not thread-safe. */
public final class HitFinder {
    /** Gives a subject's URL again. */
    public interface Subjects {
        CanonicalUrl urlOf(int subject);

        void reject(int subject, String reason);
    }

    private static final int GROUP_HITS = 4096;

    private final RuleIndex index;
    private final Candidates candidates;
    private final boolean hasPatterns;
    private final boolean hasGeneralPatterns;
    private final boolean hasRanges;
    private final Set<UrlPattern> patterns = new LinkedHashSet<>();
    private final Set<Integer> withQueryHit = new HashSet<>();
    private List<Hit> hits = new ArrayList<>();

    public HitFinder(RuleIndex index, int urls) {
        this.index = index;
        candidates = new Candidates(index, urls);
        hasPatterns = (index.depths(Scope.PATTERN) | index.depths(Scope.REGEX)) != 0;
        hasGeneralPatterns = hasPatterns && index.patterns.hasGeneral();
        hasRanges = index.depths(Scope.RANGE) != 0;
    }

    public void add(int subject, CanonicalUrl url) {
        long marks = index.sites.marks(index.siteOf(url.bytes(), url.hostStart(), url.pathStart()));
        boolean siteHasPatterns = false;
        if (SiteMarks.hasRules(marks)) {
            if (!candidates.addFor(subject, url, marks)) {
                withQueryHit.add(subject);
            }
            siteHasPatterns = hasPatterns && (SiteMarks.depths(marks, Scope.PATTERN) & 1) != 0;
        }
        if (hasGeneralPatterns || siteHasPatterns) {
            index.patterns.search(url, siteHasPatterns, patterns);
            if (!patterns.isEmpty()) {
                matchPatterns(subject, url);
            }
        }
        if (hasRanges && url.isAddress()) {
            for (AddressRange range : index.ranges.holding(url.host())) {
                hits.add(Hit.of(subject, Scope.RANGE, range.toString(), Hit.Reach.SITE));
            }
        }
    }

    public boolean isFull() {
        return candidates.isFull() || hits.size() >= GROUP_HITS;
    }

    /** Ends the group. */
    public List<Hit> takeHits(Subjects subjects) {
        boolean[] mightBeRule = candidates.mightBeRules();
        for (int candidate = 0; mightBeRule != null && candidate < mightBeRule.length; candidate++) {
            if (mightBeRule[candidate] && candidates.isParameter(candidate)) {
                withQueryHit.add(candidates.subject(candidate));
            } else if (mightBeRule[candidate]) {
                hits.add(candidates.hit(candidate, subjects.urlOf(candidates.subject(candidate))));
            }
        }
        candidates.clear();
        withQueryHit.forEach(subject -> searchQueries(subject, subjects));
        withQueryHit.clear();
        List<Hit> found = hits;
        hits = new ArrayList<>();
        return found;
    }

    private void searchQueries(int subject, Subjects subjects) {
        CanonicalUrl url = subjects.urlOf(subject);
        QueryIndex queries = index.queries;
        String page = url.text(url.hostStartAfterWww(), url.pathEndBeforeSlash());
        String query = url.text(url.queryStart(), url.end());
        try {
            if (query.indexOf('&') < 0) {
                // With one parameter there is only one rule that it can be.
                hits.add(Hit.of(subject, Scope.URL, page + query, Hit.Reach.PAGE));
            } else if (queries != null) {
                queries.search(subject, page, url.sortedParameters(), hits);
            }
        } catch (InvalidUrlException e) {
            subjects.reject(subject, e.reason());
        }
    }

    /** A pattern counts as a rule for the site if it matches the site's front page too. */
    private void matchPatterns(int subject, CanonicalUrl url) {
        UrlText text = UrlText.of(url);
        for (UrlPattern pattern : patterns) {
            if (pattern.matches(text)) {
                hits.add(Hit.of(
                        subject,
                        pattern.isRegex ? Scope.REGEX : Scope.PATTERN,
                        pattern.text,
                        pattern.matches(UrlText.frontPage(text.host())) ? Hit.Reach.SITE : Hit.Reach.PAGE));
            }
        }
        patterns.clear();
    }
}
