package dev.urlsieve.http;

import dev.urlsieve.blacklist.Outcome;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.match.Verdicts;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.filter.UrlBatch;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Add, check and remove on a blacklist, whose requests and replies say more than a dedup filter's. */
record RuleCalls(RuleSet blacklist, UrlRequest request) {
    record IndexedRule(int index, Rule rule) {}

    CallResult check() {
        UrlBatch urls = request.urls();
        CallResult.Reading url = () -> blacklist.normalize(urls, 0);
        if (!request.single()) {
            return new CallResult(blacklist.check(urls), url, Map.of());
        }
        Verdicts verdicts = blacklist.explain(urls);
        Map<String, Object> fields = new LinkedHashMap<>();
        verdicts.answers().errors().forEach(error -> fields.put("reason", error.reason()));
        verdicts.unwrapped().values().forEach(inner -> fields.put("unwrapped", inner));
        verdicts.rules().values().forEach(rule -> fields.put("rule", rule));
        return new CallResult(verdicts.answers(), url, fields);
    }

    CallResult add(@Nullable String idempotencyKey) {
        Outcome outcome = blacklist.add(request.urls(), RuleOptions.of(request.options()), idempotencyKey);
        Map<String, Object> fields = new LinkedHashMap<>();
        if (!outcome.updated().isEmpty()) {
            fields.put("updated", request.single() ? (Object) true : outcome.updated());
        }
        if (!outcome.contrary().isEmpty()) {
            nameContrary(outcome, "overriddenBy", "overridden", fields);
        }
        return changed(outcome, fields);
    }

    CallResult remove() {
        Outcome outcome = blacklist.remove(request.urls(), RuleOptions.of(request.options()));
        Map<String, Object> fields = new LinkedHashMap<>();
        nameContrary(outcome, "stillBlockedBy", "stillBlocked", fields);
        return changed(outcome, fields);
    }

    private void nameContrary(Outcome outcome, String forOne, String forBatch, Map<String, Object> fields) {
        if (request.single()) {
            outcome.contrary().values().forEach(rule -> fields.put(forOne, rule));
        } else {
            fields.put(
                    forBatch,
                    outcome.contrary().entrySet().stream()
                            .map(item -> new IndexedRule(item.getKey(), item.getValue()))
                            .toList());
        }
    }

    private CallResult changed(Outcome outcome, Map<String, Object> fields) {
        if (!request.single() || outcome.targets().isEmpty()) {
            return new CallResult(outcome.answers(), () -> "", fields);
        }
        Target target = outcome.targets().get(0);
        fields.put("scope", target.scope());
        return new CallResult(outcome.answers(), target::text, fields);
    }
}
