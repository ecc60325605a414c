package dev.urlsieve.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key as it is configured under its name.
 *
 * @param filters globs. With none, it is for all filters
 */
public record NamedKey(
        @Nullable String key, @Nullable Role role, @Nullable List<String> filters) {
    @Override
    public String toString() {
        return "(hidden)";
    }
}
