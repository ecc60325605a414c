package dev.urlsieve.http.gate;

import com.google.common.collect.Maps;
import dev.urlsieve.url.VisitedUrl;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;

/** Where each kind of proxy puts the visitor's URL. There is no fallback: proxies pass on headers that visitors made up. */
public enum GateRoute {
    NGINX("gate/nginx", "X-Original-URL"),
    FORWARDED("gate/forwarded", "X-Forwarded-Host and X-Forwarded-Uri");

    private static final Map<String, GateRoute> BY_PATH = Maps.uniqueIndex(List.of(values()), route -> route.path);

    final String path;
    final String headerNames;

    GateRoute(String path, String headerNames) {
        this.path = path;
        this.headerNames = headerNames;
    }

    public static @Nullable GateRoute at(String path) {
        return BY_PATH.get(path);
    }

    /** Null if a header is missing, repeated or unreadable. */
    byte @Nullable [] visitedUrl(HttpFields headers) {
        return switch (this) {
            case NGINX -> VisitedUrl.whole(onlyValue(headers, "X-Original-URL"));
            case FORWARDED ->
                VisitedUrl.joined(onlyValue(headers, "X-Forwarded-Host"), onlyValue(headers, "X-Forwarded-Uri"));
        };
    }

    /** Empty unless there is exactly one. */
    private static String onlyValue(HttpFields headers, String name) {
        List<String> values = headers.getValuesList(name);
        return values.size() == 1 ? values.get(0) : "";
    }
}
