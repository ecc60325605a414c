package dev.urlsieve.engine;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.urlsieve.blacklist.match.Verdicts;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.scan.Link;
import dev.urlsieve.url.CheckedUrlReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The links of a text, and whether any is blocked. */
public record ScanResult(boolean blocked, List<Verdict> links) {
    /**
     * One link, with the fields of a single check.
     *
     * @param reason why it can't be judged, and so is blocked
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Verdict(
            String text,
            String url,
            boolean present,
            @Nullable Rule rule,
            @Nullable String unwrapped,
            @Nullable String reason,
            @Nullable List<Rule> matches) {}

    /** A guess is shown only if it is blocked, and by a rule that blocks no link before it. */
    static ScanResult of(List<Link> links, UrlBatch urls, Verdicts verdicts, boolean explains) {
        Map<Integer, String> reasons = new HashMap<>();
        verdicts.answers().errors().forEach(error -> reasons.put(error.index(), error.reason()));
        CheckedUrlReader reader = new CheckedUrlReader();
        Set<Rule> shownRules = new HashSet<>();
        List<Verdict> shown = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            boolean present = verdicts.answers().get(i) == Answers.YES;
            Rule rule = verdicts.rules().get(i);
            boolean isNews = present && (rule == null || shownRules.add(rule));
            if (isNews || !links.get(i).isGuess()) {
                shown.add(new Verdict(
                        links.get(i).text(),
                        reasons.containsKey(i)
                                ? urls.excerpt(i)
                                : urls.reread(i, reader).toString(),
                        present,
                        rule,
                        verdicts.unwrapped().get(i),
                        reasons.get(i),
                        explains ? verdicts.matches().getOrDefault(i, List.of()) : null));
            }
        }
        return new ScanResult(verdicts.answers().yes() > 0, shown);
    }
}
