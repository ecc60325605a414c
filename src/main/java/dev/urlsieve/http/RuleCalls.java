package dev.urlsieve.http;

import dev.urlsieve.blacklist.Blacklist;
import dev.urlsieve.blacklist.Outcome;
import dev.urlsieve.blacklist.Rule;
import dev.urlsieve.blacklist.RuleOptions;
import dev.urlsieve.blacklist.Target;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Add, check and remove on a blacklist, whose requests and replies say more than a dedup filter's. */
record RuleCalls(Blacklist blacklist, UrlRequest request) {
    record StillBlocked(int index, Rule rule) {}

    CallResult check() {
        UrlBatch urls = request.urls();
        CallResult.Reading url = () -> blacklist.normalize(urls, 0);
        if (!request.single()) {
            return new CallResult(blacklist.check(urls), url, Map.of());
        }
        Outcome outcome = blacklist.explain(urls);
        Rule rule = outcome.rules().get(0);
        return new CallResult(outcome.answers(), url, rule == null ? Map.of() : Map.of("rule", rule));
    }

    CallResult add(@Nullable String idempotencyKey) {
        RuleOptions options = RuleOptions.of(request.options());
        return changed(blacklist.add(request.urls(), options, idempotencyKey), options, new LinkedHashMap<>());
    }

    CallResult remove() {
        RuleOptions options = RuleOptions.of(request.options());
        Outcome outcome = blacklist.remove(request.urls(), options);
        Map<String, Object> fields = new LinkedHashMap<>();
        if (!request.single()) {
            fields.put(
                    "stillBlocked",
                    outcome.rules().entrySet().stream()
                            .map(item -> new StillBlocked(item.getKey(), item.getValue()))
                            .toList());
        } else if (outcome.rules().containsKey(0)) {
            fields.put("stillBlockedBy", outcome.rules().get(0));
        }
        return changed(outcome.answers(), options, fields);
    }

    private CallResult changed(Answers answers, RuleOptions options, Map<String, Object> fields) {
        if (!request.single() || answers.get(0) == Answers.NONE) {
            return new CallResult(answers, () -> "", fields);
        }
        Target target = blacklist.target(request.urls(), 0, options);
        fields.put("scope", target.scope());
        return new CallResult(answers, target::text, fields);
    }
}
