package dev.urlsieve.http.data;

import com.google.common.collect.Maps;
import dev.urlsieve.engine.Operation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that take URLs and give a yes or no for each, with the names that their replies use. */
public enum UrlCall {
    ADD("add", Operation.ADD, "added", "duplicates"),
    ENQUEUE("queue/add", Operation.ADD, "added", "duplicates"),
    CHECK("check", Operation.CHECK, "present", "absent"),
    REMOVE("remove", Operation.REMOVE, "removed", "absent");

    private static final Map<String, UrlCall> BY_PATH = Maps.uniqueIndex(List.of(values()), call -> call.path);

    public final String path;
    final Operation operation;
    final String yesField;
    final String noField;

    UrlCall(String path, Operation operation, String yesField, String noField) {
        this.path = path;
        this.operation = operation;
        this.yesField = yesField;
        this.noField = noField;
    }

    public static @Nullable UrlCall at(String path) {
        return BY_PATH.get(path);
    }

    public List<String> methods() {
        return this == CHECK ? List.of("GET", "HEAD", "POST") : List.of("POST");
    }
}
