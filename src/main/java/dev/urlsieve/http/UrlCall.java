package dev.urlsieve.http;

import com.google.common.collect.Maps;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.NamedFilter;
import dev.urlsieve.registry.Tally;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that take URLs and give a yes or no for each, with the names that their replies use. */
enum UrlCall {
    ADD("add", "added", "duplicates"),
    CHECK("check", "present", "absent"),
    REMOVE("remove", "removed", "absent");

    private static final Map<String, UrlCall> BY_PATH = Maps.uniqueIndex(List.of(values()), call -> call.path);

    final String path;
    final String yesField;
    final String noField;

    UrlCall(String path, String yesField, String noField) {
        this.path = path;
        this.yesField = yesField;
        this.noField = noField;
    }

    static @Nullable UrlCall at(String path) {
        return BY_PATH.get(path);
    }

    List<String> methods() {
        return this == CHECK ? List.of("GET", "HEAD", "POST") : List.of("POST");
    }

    /** The fields that a request may have besides its URLs. */
    List<String> optionNames(NamedFilter named) {
        return this != CHECK && named.filter() instanceof RuleSet ? RuleOptions.FIELDS : List.of();
    }

    CallResult apply(NamedFilter named, UrlRequest urls, HttpServletRequest request) {
        if (named.filter() instanceof RuleSet blacklist) {
            RuleCalls calls = new RuleCalls(blacklist, urls);
            return switch (this) {
                case ADD -> counted(calls.add(idempotencyKey(request)), named.adds());
                case CHECK -> counted(calls.check(), named.checks());
                case REMOVE -> counted(calls.remove(), named.removals());
            };
        }
        Answers answers = switch (this) {
            case ADD -> named.add(urls.urls(), idempotencyKey(request));
            case CHECK -> named.check(urls.urls());
            case REMOVE -> named.remove(urls.urls());
        };
        return new CallResult(answers, () -> named.filter().normalize(urls.urls(), 0), Map.of());
    }

    private static CallResult counted(CallResult result, Tally tally) {
        tally.count(result.answers());
        return result;
    }

    private static @Nullable String idempotencyKey(HttpServletRequest request) {
        String key = request.getHeader("Idempotency-Key");
        if (key != null && key.isBlank()) {
            throw Refusal.invalid("Idempotency-Key is empty. Send a value of its own with each add, such as a UUID.");
        }
        return key;
    }
}
