package dev.urlsieve.http;

import org.jspecify.annotations.Nullable;

/** The parts of {@code /v1/filters/{name}/{action}}. The action may be empty, or have several segments. */
record FilterPath(String name, String action) {
    private static final String PREFIX = "/v1/filters/";

    static @Nullable FilterPath parse(String path) {
        if (!path.startsWith(PREFIX)) {
            return null;
        }
        int slash = path.indexOf('/', PREFIX.length());
        return slash < 0
                ? new FilterPath(path.substring(PREFIX.length()), "")
                : new FilterPath(path.substring(PREFIX.length(), slash), path.substring(slash + 1));
    }
}
