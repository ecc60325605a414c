package dev.urlsieve.engine;

import com.google.common.collect.Lists;
import dev.urlsieve.filter.Refusal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Who changed what. Each line is one JSON object in ASCII, so no caller's text can begin another or steer a terminal. */
public record AuditLog(Consumer<String> lines) {
    /** In place of a key's name. No key can have either. */
    static final String BY_CONFIGURATION = "(configuration)";

    static final String BY_SCHEDULE = "(schedule)";

    private static final int ITEMS_A_LINE = 1_000;
    private static final Set<Refusal.Kind> MAY_BE_PARTLY_MADE =
            Set.of(Refusal.Kind.UNAVAILABLE, Refusal.Kind.NO_SPACE, Refusal.Kind.UPSTREAM);

    Line line(String key, String filter, String change) {
        return new Line().with("at", "").with("key", key).with("filter", filter).with("change", change);
    }

    /** What is to be said of one change. */
    final class Line {
        private final Map<String, Object> fields = new LinkedHashMap<>();

        Line with(String name, @Nullable Object value) {
            if (value != null) {
                fields.put(name, value);
            }
            return this;
        }

        Line withAll(Map<String, ?> more) {
            fields.putAll(more);
            return this;
        }

        /** Makes the change. The line is written only if that fails in a way that may have left some of it made. */
        <T> T attempt(Supplier<T> change) {
            try {
                return change.get();
            } catch (Refusal refusal) {
                if (MAY_BE_PARTLY_MADE.contains(refusal.kind())) {
                    with("error", refusal.detail()).write();
                }
                throw refusal;
            }
        }

        void writeAfter(Runnable change) {
            attempt(() -> {
                change.run();
                return true;
            });
            write();
        }

        /** With no items there was no change. */
        void writeFor(String name, List<?> items) {
            Lists.partition(items, ITEMS_A_LINE)
                    .forEach(some -> with(name, some).write());
        }

        void write() {
            fields.put("at", Instant.ofEpochMilli(System.currentTimeMillis()));
            lines.accept(JsonMapper.shared()
                    .writer()
                    .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .writeValueAsString(fields));
        }
    }
}
