package dev.urlsieve.http.data;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.urlsieve.engine.CrawlQueue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls on a queue that carry traffic, besides its add. */
public enum QueueCall {
    TAKE(CrawlQueue.TAKE_FIELDS),
    DONE(List.of()),
    RELEASE(CrawlQueue.RELEASE_FIELDS),
    RENEW(CrawlQueue.RENEW_FIELDS);

    private static final Map<String, QueueCall> BY_PATH = Maps.uniqueIndex(List.of(values()), call -> call.path);

    public final String path = "queue/" + Ascii.toLowerCase(name());

    @SuppressWarnings("ImmutableEnumChecker") // The lists are.
    final List<String> fieldNames;

    QueueCall(List<String> fieldNames) {
        this.fieldNames = fieldNames;
    }

    public static @Nullable QueueCall at(String path) {
        return BY_PATH.get(path);
    }
}
