package dev.urlsieve.http;

import com.google.common.collect.Maps;
import dev.urlsieve.url.VisitedUrl;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each kind of proxy puts the visitor's URL. There is no fallback: proxies pass on headers that visitors made up. */
enum GateRoute {
    NGINX("gate/nginx", "X-Original-URL"),
    FORWARDED("gate/forwarded", "X-Forwarded-Host and X-Forwarded-Uri");

    private static final Map<String, GateRoute> BY_PATH = Maps.uniqueIndex(List.of(values()), route -> route.path);

    final String path;
    final String headerNames;

    GateRoute(String path, String headerNames) {
        this.path = path;
        this.headerNames = headerNames;
    }

    static @Nullable GateRoute at(String path) {
        return BY_PATH.get(path);
    }

    /** Null if a header is missing, repeated or unreadable. */
    byte @Nullable [] visitedUrl(HttpServletRequest request) {
        return switch (this) {
            case NGINX -> VisitedUrl.whole(onlyValue(request, "X-Original-URL"));
            case FORWARDED ->
                VisitedUrl.joined(onlyValue(request, "X-Forwarded-Host"), onlyValue(request, "X-Forwarded-Uri"));
        };
    }

    /** Empty unless there is exactly one. */
    private static String onlyValue(HttpServletRequest request, String header) {
        Enumeration<String> values = request.getHeaders(header);
        String first = values.hasMoreElements() ? values.nextElement() : "";
        return values.hasMoreElements() ? "" : first;
    }
}
