package dev.urlsieve.http;

import com.google.common.collect.Maps;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.registry.NamedFilter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that take URLs and give a yes or no for each, with the names that their replies use. */
enum UrlCall {
    ADD("add", "added", "duplicates"),
    CHECK("check", "present", "absent");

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

    Answers apply(NamedFilter filter, UrlBatch urls) {
        return switch (this) {
            case ADD -> filter.add(urls);
            case CHECK -> filter.check(urls);
        };
    }
}
