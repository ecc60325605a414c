package dev.urlsieve.cluster.log;

import java.util.UUID;

/** The keys in both caches: a log's number, and a place in that log. UUID is just the 128 bits that Ignite has built in. */
public final class LogKeys {
    /** No log has the number 0. */
    public static final UUID CATALOG = new UUID(0, 0);

    private LogKeys() {}

    /** No log has a number as low as a partition's. */
    static UUID unused(int partition, long index) {
        return new UUID(partition, 1 + index);
    }

    public static UUID head(long log) {
        return new UUID(log, -1);
    }

    public static UUID record(long log, long position) {
        return new UUID(log, position);
    }

    public static UUID chunk(long log, int snapshot, long index) {
        return new UUID(log, Long.MIN_VALUE | (long) snapshot << Integer.SIZE | index);
    }
}
