package dev.urlsieve.http;

import com.google.common.collect.Maps;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.registry.NamedFilter;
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

    Answers apply(NamedFilter filter, UrlBatch urls, HttpServletRequest request) {
        return switch (this) {
            case ADD -> filter.add(urls, idempotencyKey(request));
            case CHECK -> filter.check(urls);
            case REMOVE -> filter.remove(urls);
        };
    }

    private static @Nullable String idempotencyKey(HttpServletRequest request) {
        String key = request.getHeader("Idempotency-Key");
        if (key != null && key.isBlank()) {
            throw Refusal.invalid("Idempotency-Key is empty. Send a value of its own with each add, such as a UUID.");
        }
        return key;
    }
}
