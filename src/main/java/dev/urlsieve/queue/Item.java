package dev.urlsieve.queue;

import dev.urlsieve.bytes.ByteSlice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An item as a caller gets it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Item(byte[] bytes, int lease, int attempts) implements Serializable {
    public static final Comparator<Item> BY_KEY = Comparator.comparingLong(item -> ItemBytes.key(item.bytes, 0));

    /** The first few by key: up to {@code most}, and no more bytes than a take has. */
    public static List<Item> page(Stream<Item> items, int most) {
        List<Item> page = new ArrayList<>();
        long bytes = 0;
        for (Item item : items.sorted(BY_KEY).limit(most).toList()) {
            if (bytes < QueueChange.Take.MOST_BYTES) {
                page.add(item);
                bytes += item.bytes.length;
            }
        }
        return page;
    }

    public ItemId id() {
        return new ItemId(ItemBytes.key(bytes, 0), lease);
    }

    public ByteSlice url() {
        return new ByteSlice().pointAt(bytes, ItemBytes.HEAD_BYTES, dataStart());
    }

    public @Nullable ByteSlice data() {
        return ItemBytes.dataLength(bytes, 0) < 0 ? null : new ByteSlice().pointAt(bytes, dataStart(), bytes.length);
    }

    private int dataStart() {
        return ItemBytes.HEAD_BYTES + ItemBytes.urlLength(bytes, 0);
    }
}
