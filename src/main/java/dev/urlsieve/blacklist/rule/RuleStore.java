package dev.urlsieve.blacklist.rule;

import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The storage that a blacklist needs: a durable map of byte strings, in order. Its failures are refusals. */
public interface RuleStore {
    /** A null value deletes the key. */
    @SuppressWarnings("ArrayRecordComponent") // Writes are never compared.
    record Write(byte[] key, byte @Nullable [] value) {}

    interface Visitor<E extends Exception> {
        /** Returns whether to go on. */
        boolean visit(byte[] key, byte[] value) throws E;
    }

    interface Decoder<T> {
        T decode(String name, byte[] value) throws IOException;
    }

    /** Quick writes in bulk. They can be read at once, but are durable only when {@link #finish} returns. */
    interface Staging {
        void write(List<Write> writes);

        void finish();
    }

    List<byte @Nullable []> get(List<byte[]> keys);

    /** Visits the keys from {@code from} up to {@code to}, as they all were at one moment. */
    <E extends Exception> void scan(byte[] from, byte[] to, Visitor<E> visitor) throws E;

    /** All entries of a type whose keys end in a name, in a map that is thread-safe. */
    default <T> SortedMap<String, T> readNamed(byte type, Decoder<T> decoder) throws IOException {
        SortedMap<String, T> entries = new ConcurrentSkipListMap<>();
        scan(StoreKeys.start(type), StoreKeys.end(type), (key, value) -> {
            entries.put(StoreKeys.name(key), decoder.decode(StoreKeys.name(key), value));
            return true;
        });
        return entries;
    }

    /** All or nothing, and durable when it returns. */
    void commit(List<Write> writes);

    Staging stage();

    /** Deletes, sooner or later, keys that nothing refers to any more. */
    void discard(byte[] from, byte[] to);

    long estimatedKeys();
}
