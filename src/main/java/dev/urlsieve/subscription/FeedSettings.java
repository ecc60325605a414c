package dev.urlsieve.subscription;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.urlsieve.blacklist.rule.RuleOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A feed's settings as they were written. The address is a string because Spring prints a value that it can't convert. */
public record FeedSettings(
        @Nullable String url,
        @Nullable String file,
        @Nullable String interval,
        @Nullable Boolean required,
        @JsonAlias("max-shrink") @Nullable String maxShrink,
        @Nullable Map<String, String> headers,
        @Nullable String scope,
        @Nullable String action,
        @Nullable Boolean important,
        @Nullable Boolean force,
        @Nullable String column,
        @Nullable String members,
        @Nullable String category,
        @Nullable String mode) {
    static FeedSettings fromStored(String json) {
        return JsonMapper.shared().readValue(json, FeedSettings.class);
    }

    String toStored() {
        return JsonMapper.shared().writeValueAsString(this);
    }

    RuleOptions ruleOptions() {
        Map<String, String> fields = new HashMap<>();
        BiConsumer<String, @Nullable Object> put =
                (name, value) -> Optional.ofNullable(value).ifPresent(given -> fields.put(name, given.toString()));
        put.accept("scope", scope);
        put.accept("action", action);
        put.accept("important", important);
        put.accept("force", force);
        put.accept("category", category);
        return RuleOptions.of(fields);
    }

    @Override
    public String toString() {
        return "(hidden)";
    }
}
