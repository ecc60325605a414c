package dev.urlsieve.cluster.catalog;

import com.google.common.collect.ImmutableMap;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.FilterDefinition;
import java.io.DataInput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The cluster's admin map. It is one entry on every member, so each change to it is all or nothing. */
public final class Catalog {

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Decoded(byte @Nullable [] value, Map<Long, CatalogEntry> entries) {}

    private final Logs common;
    private volatile Decoded last = new Decoded(null, Map.of());

    public Catalog(Logs common) {
        this.common = common;
    }

    /** By id. */
    public Map<Long, CatalogEntry> read() {
        return fetch().entries;
    }

    /** The change may run more than once. */
    void update(Consumer<Map<Long, CatalogEntry>> change) {
        Decoded before = fetch();
        Map<Long, CatalogEntry> entries = new TreeMap<>(before.entries);
        change.accept(entries);
        byte[] after = Records.encode(0, out -> {
            out.writeInt(FilterDefinition.FORMAT);
            out.writeInt(entries.size());
            for (CatalogEntry entry : entries.values()) {
                entry.write(out);
            }
        });
        if (!common.forWriting().compareAndSet(LogKeys.CATALOG, before.value, after)) {
            throw new RetryableClusterException("another member changed the catalog first");
        }
    }

    void markDeleted(Predicate<CatalogEntry> which) {
        update(entries ->
                entries.replaceAll((id, entry) -> which.test(entry) ? entry.in(CatalogEntry.State.DELETED) : entry));
    }

    private Decoded fetch() {
        byte[] value = common.get(LogKeys.CATALOG);
        Decoded decoded = last;
        if (!Arrays.equals(value, decoded.value)) {
            decoded = new Decoded(value, value == null ? Map.of() : decode(value));
            last = decoded;
        }
        return decoded;
    }

    private static Map<Long, CatalogEntry> decode(byte[] value) {
        try {
            DataInput in = Records.open(value);
            int format = in.readInt();
            if (format > FilterDefinition.FORMAT) {
                throw new StreamCorruptedException("The cluster's data has format " + format
                        + ", and this release reads up to " + FilterDefinition.FORMAT);
            }
            ImmutableMap.Builder<Long, CatalogEntry> entries = ImmutableMap.builder();
            for (int left = in.readInt(); left > 0; left--) {
                CatalogEntry entry = CatalogEntry.read(in);
                entries.put(entry.id(), entry);
            }
            return entries.buildOrThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
