package dev.urlsieve.cluster.catalog;

import com.google.common.collect.Maps;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.FilterDefinition;
import java.io.DataInput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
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
            Records.writeAll(entries.values(), CatalogEntry::write, out);
        });
        if (!common.forWriting(LogKeys.CATALOG.getMostSignificantBits())
                .compareAndSet(LogKeys.CATALOG, before.value, after)) {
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
            decoded = new Decoded(value, value == null ? Map.of() : Uncheck.get(() -> decode(Records.open(value))));
            last = decoded;
        }
        return decoded;
    }

    private static Map<Long, CatalogEntry> decode(DataInput in) throws IOException {
        int format = in.readInt();
        if (format > FilterDefinition.FORMAT) {
            throw new StreamCorruptedException("The cluster's data has format " + format
                    + ", and this release reads up to " + FilterDefinition.FORMAT);
        }
        return Maps.uniqueIndex(Records.readAll(in, CatalogEntry::read), CatalogEntry::id);
    }
}
