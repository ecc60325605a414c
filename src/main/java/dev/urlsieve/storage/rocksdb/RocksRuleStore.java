package dev.urlsieve.storage.rocksdb;

import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A blacklist's rules in RocksDB. */
final class RocksRuleStore implements RuleStore {
    private static final Logger LOG = LoggerFactory.getLogger(RocksRuleStore.class);

    @SuppressWarnings("ArrayRecordComponent") // Ranges are never compared.
    private record Range(byte[] from, byte[] to) {}

    private final RocksDatabase database;
    private final Disk disk;
    private final AtomicBoolean hasUnsyncedWrites = new AtomicBoolean();
    private final AtomicInteger reopenings = new AtomicInteger();
    private final Queue<Range> toDiscard = new ConcurrentLinkedQueue<>();

    /** A commit whose sync failed may be in the log all the same, and would come back when that is read. */
    private final Map<byte[], Write> undoWrites = new ConcurrentSkipListMap<>(Arrays::compareUnsigned);

    RocksRuleStore(Path folder, boolean create, Disk disk) throws IOException {
        this.database = new RocksDatabase(folder, create);
        this.disk = disk;
    }

    @Override
    public List<byte @Nullable []> get(List<byte[]> keys) {
        return keys.isEmpty() ? List.of() : database.read(db -> withoutRefusedWrites(keys, values(keys, db)));
    }

    @Override
    public <E extends Exception> void scan(byte[] from, byte[] to, Visitor<E> visitor) throws E {
        if (Arrays.compareUnsigned(from, to) >= 0) {
            return;
        }
        database.<Boolean, E>read(db -> {
            try (Slice end = new Slice(to);
                    ReadOptions options = new ReadOptions().setFillCache(false).setIterateUpperBound(end);
                    RocksIterator entries = db.newIterator(options)) {
                for (entries.seek(from);
                        entries.isValid() && visitor.visit(entries.key(), entries.value());
                        entries.next()) {
                    database.checkNotClosing();
                }
                entries.status();
                return true;
            }
        });
    }

    @Override
    public void commit(List<Write> writes) {
        if (writes.isEmpty()) {
            return;
        }
        database.write(
                db -> {
                    apply(writes, new WriteOptions().setSync(disk.syncsBeforeReply()), db);
                    hasUnsyncedWrites.set(!disk.syncsBeforeReply());
                },
                db -> undoing(writes, db).forEach(write -> undoWrites.put(write.key(), write)));
    }

    @Override
    public Staging stage() {
        int reopeningsBefore = reopenings.get();
        return new Staging() {
            @Override
            public void write(List<Write> writes) {
                database.write(db -> apply(writes, new WriteOptions().setDisableWAL(true), db));
            }

            @Override
            public void finish() {
                database.write(RocksRuleStore::flush);
                if (reopenings.get() != reopeningsBefore) {
                    throw Refusal.unavailable("A write failed while the file was loading. Send it again.");
                }
            }
        };
    }

    /** Only noted here: deleting waits for upkeep, which first undoes any failed commit that refers to the keys. */
    @Override
    public void discard(byte[] from, byte[] to) {
        toDiscard.add(new Range(from, to));
    }

    @Override
    public long estimatedKeys() {
        return database.read(db -> db.getLongProperty("rocksdb.estimate-num-keys"));
    }

    boolean isFailing() {
        return database.isFailing();
    }

    void syncLate() {
        if (hasUnsyncedWrites.getAndSet(false)) {
            database.write(RocksDB::syncWal);
        }
    }

    void deleteDiscarded() {
        for (Range range = toDiscard.peek(); range != null; range = toDiscard.peek()) {
            Range doomed = range;
            database.write(db -> {
                db.deleteRange(doomed.from, doomed.to);
                // Only once: it needs disk space, and failing again and again would get writes refused.
                toDiscard.remove();
                db.compactRange(doomed.from, doomed.to);
            });
        }
    }

    /** For when the disk works again. */
    void recover() {
        database.reopen(db -> {
            reopenings.incrementAndGet();
            apply(List.copyOf(undoWrites.values()), new WriteOptions().setSync(true), db);
            undoWrites.clear();
        });
    }

    void close() {
        try {
            syncLate();
        } catch (Refusal refusal) {
            LOG.error("{}", refusal.detail());
        }
        if (isFailing()) {
            recover();
        }
        database.close();
    }

    private static List<byte @Nullable []> values(List<byte[]> keys, RocksDB db) throws RocksDBException {
        List<byte @Nullable []> values = new ArrayList<>(db.multiGetAsList(keys));
        for (int i = 0; i < keys.size(); i++) {
            // A multi-get also gives null for a key that it failed to read, where a get throws.
            if (values.get(i) == null) {
                values.set(i, db.get(keys.get(i)));
            }
        }
        return values;
    }

    private List<byte @Nullable []> withoutRefusedWrites(List<byte[]> keys, List<byte @Nullable []> values) {
        for (int i = 0; !undoWrites.isEmpty() && i < keys.size(); i++) {
            Write undo = undoWrites.get(keys.get(i));
            if (undo != null) {
                values.set(i, undo.value());
            }
        }
        return values;
    }

    private static List<Write> undoing(List<Write> writes, RocksDB db) throws RocksDBException {
        List<byte[]> keys = writes.stream().map(Write::key).toList();
        var before = values(keys, db);
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new Write(keys.get(i), before.get(i)))
                .toList();
    }

    private static void apply(List<Write> writes, WriteOptions options, RocksDB db) throws RocksDBException {
        try (options;
                WriteBatch batch = new WriteBatch()) {
            for (Write write : writes) {
                byte[] value = write.value();
                if (value == null) {
                    batch.delete(write.key());
                } else {
                    batch.put(write.key(), value);
                }
            }
            db.write(options, batch);
        }
    }

    private static void flush(RocksDB db) throws RocksDBException {
        try (FlushOptions options = new FlushOptions().setWaitForFlush(true)) {
            db.flush(options);
        }
    }
}
