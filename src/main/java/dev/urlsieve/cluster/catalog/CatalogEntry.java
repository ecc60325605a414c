package dev.urlsieve.cluster.catalog;

import com.google.common.collect.ContiguousSet;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.dedup.Lifetime;
import dev.urlsieve.dedup.ShardSpec;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.ring.HashRing;
import dev.urlsieve.storage.file.Definitions;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.UUID;

/**
 * A filter in the cluster.
 *
 * @param id the number of its log. A dedup filter has one for each shard from there on, so they take partitions in turn
 * @param ttlAnchor see {@link ShardSpec#shard}
 * @param drafter the process that made it, without which a draft is abandoned
 */
public record CatalogEntry(
        long id, String name, FilterDefinition definition, long ttlAnchor, State state, UUID drafter) {
    /** Stored by name. */
    public enum State {
        DRAFT,
        LIVE,
        DELETED
    }

    static CatalogEntry newDraft(String name, FilterDefinition definition, int firstPartition, UUID drafter) {
        long id = new SecureRandom().nextLong(1, Long.MAX_VALUE / 2 / HashRing.PARTITIONS) * HashRing.PARTITIONS
                + firstPartition;
        return new CatalogEntry(id, name, definition, 0, State.DRAFT, drafter);
    }

    public static CatalogEntry read(DataInput in) throws IOException {
        return new CatalogEntry(
                in.readLong(),
                Records.readText(in),
                Definitions.read(in),
                in.readLong(),
                State.valueOf(Records.readText(in)),
                new UUID(in.readLong(), in.readLong()));
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(id);
        Records.writeText(name, out);
        Definitions.write(definition, out);
        out.writeLong(ttlAnchor);
        Records.writeText(state.name(), out);
        out.writeLong(drafter.getMostSignificantBits());
        out.writeLong(drafter.getLeastSignificantBits());
    }

    CatalogEntry in(State next) {
        return new CatalogEntry(id, name, definition, ttlAnchor, next, drafter);
    }

    CatalogEntry definedAs(FilterDefinition next) {
        return new CatalogEntry(id, name, next, ttlAnchor, state, drafter);
    }

    long expectedBytes() {
        return Lifetime.of(definition.settings()).expectedBytes();
    }

    CatalogEntry anchoredAt(long anchor) {
        return new CatalogEntry(id, name, definition, anchor, state, drafter);
    }

    boolean isLiveAs(String wanted) {
        return state == State.LIVE && name.equals(wanted);
    }

    public boolean isSharded() {
        return definition.settings().kind() == FilterKind.DEDUP;
    }

    public ShardSpec shardSpec() {
        return ShardSpec.shard(definition.settings(), ttlAnchor);
    }

    public List<Long> logs() {
        return ContiguousSet.closedOpen(
                        id,
                        id + (isSharded() ? Lifetime.of(definition.settings()).shards() : 1))
                .asList();
    }
}
