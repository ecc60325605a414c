package dev.urlsieve.http.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.queue.NewItems;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The data and priorities in a body's {@code items}. */
final class ItemExtras {
    private static final String SHAPE =
            "An item is {\"url\": \"...\", \"data\": \"...\", \"priority\": 0}, of which url is required.";

    private final List<byte @Nullable []> data = new ArrayList<>();
    private final List<@Nullable Integer> priorities = new ArrayList<>();
    private long dataBytes;

    static int priority(long given) {
        return Fields.between("priority", given, (long) Integer.MIN_VALUE, (long) Integer.MAX_VALUE)
                .intValue();
    }

    /** From its opening brace. It runs {@code addUrl} with the parser at the URL. */
    void readItem(JsonParser json, int index, Runnable addUrl) {
        data.add(null);
        priorities.add(null);
        int urls = 0;
        if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                JsonToken value = json.nextToken();
                if (field.equals("url") && value == JsonToken.VALUE_STRING && ++urls == 1) {
                    addUrl.run();
                } else if (field.equals("data") && value == JsonToken.VALUE_STRING) {
                    data.set(index, checked(json.getString(), index));
                } else if (field.equals("priority") && value == JsonToken.VALUE_NUMBER_INT) {
                    priorities.set(index, priority(json.getLongValue()));
                } else if (value != JsonToken.VALUE_NULL || !(field.equals("data") || field.equals("priority"))) {
                    throw Refusal.invalid("items[%d] has an unknown, repeated or mistyped field '%s'. %s"
                            .formatted(index, Refusal.excerpt(field), SHAPE));
                }
            }
        }
        if (urls == 0) {
            throw Refusal.invalid("items[%d] has no url. %s".formatted(index, SHAPE));
        }
    }

    byte @Nullable [] data(int item) {
        return data.isEmpty() ? null : data.get(item);
    }

    int priority(int item, int byDefault) {
        return priorities.isEmpty() ? byDefault : requireNonNullElse(priorities.get(item), byDefault);
    }

    long dataBytes() {
        return dataBytes;
    }

    private byte[] checked(String text, int index) {
        int length;
        try {
            length = Utf8.encodedLength(text);
        } catch (IllegalArgumentException halfAPair) {
            throw Refusal.invalid("The data of items[%d] is not Unicode text. Nothing was added.".formatted(index));
        }
        if (length > NewItems.MAX_DATA_BYTES) {
            throw Refusal.tooLarge("The data of items[%d] has %d bytes, and may have %d. Nothing was added."
                    .formatted(index, length, NewItems.MAX_DATA_BYTES));
        }
        dataBytes += length;
        return text.getBytes(UTF_8);
    }
}
