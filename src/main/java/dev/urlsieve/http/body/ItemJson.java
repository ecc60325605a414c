package dev.urlsieve.http.body;

import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.queue.Item;
import dev.urlsieve.queue.ItemId;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/** Writes a queue's items, straight from their bytes. Not thread-safe. */
public final class ItemJson {
    /** About what an item takes besides its own bytes. */
    public static final int OTHER_BYTES = 64;

    private static final SerializableString ID = new SerializedString("id");
    private static final SerializableString URL = new SerializedString("url");
    private static final SerializableString DATA = new SerializedString("data");
    private static final SerializableString ATTEMPTS = new SerializedString("attempts");

    private final byte[] id = new byte[ItemId.CHARS];

    public void write(Item item, JsonGenerator json) {
        json.writeStartObject();
        json.writeName(ID).writeRawUTF8String(item.id().spell(id), 0, id.length);
        write(item.url(), json.writeName(URL));
        write(item.data(), json.writeName(DATA));
        json.writeName(ATTEMPTS).writeNumber(item.attempts());
        json.writeEndObject();
    }

    private static void write(@Nullable ByteSlice text, JsonGenerator json) {
        if (text == null) {
            json.writeNull();
        } else {
            json.writeUTF8String(text.array(), text.from(), text.length());
        }
    }
}
