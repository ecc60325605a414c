package dev.urlsieve.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A filter's recent answers, so that a lost reply doesn't turn a new URL into a seen one. Not thread-safe. */
public final class IdempotencyLog {
    private static final long LIFETIME_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final long ENTRY_OVERHEAD_BYTES = 224;

    /**
     * Hashes of a request's key and body.
     *
     * @param isBrief the key is the service's own and is forgotten once the request ends, so it is never refused room
     */
    public record Request(Fingerprint key, Fingerprint body, boolean isBrief) implements Serializable {
        public static Request read(DataInput in) throws IOException {
            return new Request(Fingerprint.read(in), Fingerprint.read(in), false);
        }

        public void write(DataOutput out) throws IOException {
            key.write(out);
            body.write(out);
        }

        public static Request of(String key, Fingerprint body, Hasher128 hasher) {
            return new Request(Fingerprint.of(hasher.hashBytesTo128Bits(key.getBytes(UTF_8))), body, false);
        }
    }

    /** Which of a request's valid items were new. */
    public record Entry(Request request, long expiresAt, BitSet added) {
        public static Entry of(Request request, long now, boolean[] added) {
            return of(request, now, Answers.toBits(added));
        }

        public static Entry of(Request request, long now, BitSet added) {
            return new Entry(request, now + LIFETIME_MILLIS, added);
        }

        public static Entry read(DataInput in) throws IOException {
            return new Entry(Request.read(in), in.readLong(), BitSet.valueOf(Records.readBytes(in)));
        }

        public void write(DataOutput out) throws IOException {
            request.write(out);
            out.writeLong(expiresAt);
            Records.writeBytes(added.toByteArray(), out);
        }

        public boolean[] answers(int count) {
            return Answers.fromBits(added, count);
        }
    }

    private final Map<Fingerprint, Entry> oldestFirst = new LinkedHashMap<>();
    private final MemoryBudget.Account memory;
    private long memoryBytes;

    public IdempotencyLog(MemoryBudget budget) {
        memory = budget.openAccount();
    }

    /** The first answer to this request, or null after making sure that there is room to keep one. */
    public @Nullable Entry findOrMakeRoom(Request request, int items, long now) {
        expire(now);
        Entry first = oldestFirst.get(request.key);
        if (first != null && !first.request.body.equals(request.body)) {
            throw new Refusal(
                    Refusal.Kind.KEY_REUSED,
                    "This Idempotency-Key was used with another body in the last 5 minutes. Use a new key.");
        }
        if (first == null && !request.isBrief && !memory.tryResize(memoryBytes + memoryBytes(items))) {
            throw Refusal.unavailable(
                    "The memory for idempotency keys is full. Retry as older ones expire, send larger batches, "
                            + "or raise urlsieve.limits.idempotency-memory-share.");
        }
        return first;
    }

    public void remember(Entry entry) {
        forget(entry.request.key);
        oldestFirst.put(entry.request.key, entry);
        resize(memoryBytes(entry.added.size()));
    }

    /** Says whether it was there. */
    public boolean forget(Fingerprint key) {
        Entry kept = oldestFirst.remove(key);
        if (kept != null) {
            resize(-memoryBytes(kept.added.size()));
        }
        return kept != null;
    }

    public void expire(long now) {
        long freed = 0;
        for (Iterator<Entry> entries = oldestFirst.values().iterator(); entries.hasNext(); ) {
            Entry entry = entries.next();
            if (entry.expiresAt > now) {
                break;
            }
            entries.remove();
            freed += memoryBytes(entry.added.size());
        }
        resize(-freed);
    }

    public List<Entry> entries() {
        return List.copyOf(oldestFirst.values());
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    public void close() {
        memory.close();
    }

    private void resize(long change) {
        memoryBytes += change;
        memory.forceResize(memoryBytes);
    }

    private static long memoryBytes(int items) {
        return ENTRY_OVERHEAD_BYTES + items / Byte.SIZE;
    }
}
