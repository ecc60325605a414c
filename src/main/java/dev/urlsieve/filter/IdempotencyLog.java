package dev.urlsieve.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher128;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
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
    private static final long STORED_ENTRY_BYTES = 44;

    /** Answers that are packed together expire with the last of them. */
    private static final long PACK_MILLIS = Duration.ofSeconds(10).toMillis();

    /** In place of an expiry. */
    private static final long RELEASED = 0;

    private static final int SMALLEST_PACK = 64;

    /** Its arrays stay under half of one of G1's regions, past which they would take a whole one. */
    private static final int LARGEST_PACK = 60_000;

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
            return new Request(hash(key, hasher), body, false);
        }

        public static Fingerprint hash(String key, Hasher128 hasher) {
            return Fingerprint.of(hasher.hashBytesTo128Bits(key.getBytes(UTF_8)));
        }

        /** Requests are told apart by these 64 bits and the next 32, so that no more need be kept. */
        long id() {
            return idOf(key);
        }

        int bodyCheck() {
            return (int) body.high();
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

        /** Says in a journal that the key was released. */
        public static Entry releasing(Fingerprint key) {
            return new Entry(new Request(key, key, false), RELEASED, new BitSet());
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

    private final Map<Long, Entry> oldestFirst = new LinkedHashMap<>();
    private final List<PackedAnswers> packs = new ArrayList<>();

    /** The latest entries of the map, if they are close enough in time for one pack. */
    private final List<Entry> toPack = new ArrayList<>();

    private final MemoryBudget.Account memory;
    private long memoryBytes;

    public IdempotencyLog(MemoryBudget budget) {
        memory = budget.openAccount();
    }

    /** The first answer to this request, or null after making sure that there is room to keep one. */
    public @Nullable Entry findOrMakeRoom(Request request, int items, long now) {
        expire(now);
        Entry first = find(request.id(), now);
        if (first != null && first.request.bodyCheck() != request.bodyCheck()) {
            throw new Refusal(
                    Refusal.Kind.KEY_REUSED,
                    "This Idempotency-Key was used with another body in the last 5 minutes. Use a new key.");
        }
        if (first == null && !request.isBrief && !memory.tryResize(memoryBytes + memoryBytes(items))) {
            throw Refusal.unavailable(
                    "This filter's share of the memory for idempotency keys is full. Retry as older ones expire, send Idempotency-Release, "
                            + "or raise urlsieve.limits.idempotency-memory-share.");
        }
        return first;
    }

    /** Takes a new entry or a stored one. One that was stored while the clock was ahead lasts no longer than a new one. */
    public void remember(Entry given, long now) {
        if (given.expiresAt == RELEASED) {
            forget(given.request.key);
        } else if (given.expiresAt > now) {
            Entry entry = new Entry(given.request, Math.min(given.expiresAt, now + LIFETIME_MILLIS), given.added);
            removeFromMap(entry.request.id());
            oldestFirst.put(entry.request.id(), entry);
            resize(memoryBytes(entry.added.size()));
            packInTime(entry);
        }
    }

    /** Says whether it was there. */
    public boolean forget(Fingerprint key) {
        long id = idOf(key);
        return removeFromMap(id) || Lists.reverse(packs).stream().anyMatch(pack -> pack.forget(id));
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
        while (!packs.isEmpty() && packs.get(0).expiresAt <= now) {
            freed += packs.remove(0).memoryBytes();
        }
        if (oldestFirst.isEmpty()) {
            toPack.clear();
        }
        resize(-freed);
    }

    /** The entries as they are now, to be written while changes go on. */
    public Records.Content freeze() {
        int count = count();
        List<Iterable<Entry>> parts = new ArrayList<>(Lists.transform(packs, PackedAnswers::entries));
        parts.add(List.copyOf(oldestFirst.values()));
        return out -> {
            out.writeInt(count);
            for (Entry entry : Iterables.concat(parts)) {
                entry.write(out);
            }
        };
    }

    /** What they take when written, or more. */
    public long storedBytes() {
        return memoryBytes + STORED_ENTRY_BYTES * count();
    }

    public void close() {
        memory.close();
    }

    private int count() {
        return oldestFirst.size()
                + packs.stream().mapToInt(PackedAnswers::count).sum();
    }

    private @Nullable Entry find(long id, long now) {
        Entry found = oldestFirst.get(id);
        for (int pack = packs.size() - 1; found == null && pack >= 0; pack--) {
            found = packs.get(pack).find(id);
        }
        return found == null || found.expiresAt <= now ? null : found;
    }

    private boolean removeFromMap(long id) {
        Entry kept = oldestFirst.remove(id);
        if (kept != null) {
            resize(-memoryBytes(kept.added.size()));
        }
        return kept != null;
    }

    /** Packs of like size are merged, so a look-up has few to search, and an entry is copied only a few times. */
    private void packInTime(Entry latest) {
        if (!toPack.isEmpty() && Math.abs(latest.expiresAt - toPack.get(0).expiresAt) > PACK_MILLIS) {
            toPack.clear();
        }
        toPack.add(latest);
        if (toPack.size() < SMALLEST_PACK) {
            return;
        }
        List<Entry> kept = toPack.stream()
                .filter(entry -> entry.equals(oldestFirst.get(entry.request.id())))
                .distinct()
                .toList();
        toPack.clear();
        kept.forEach(entry -> removeFromMap(entry.request.id()));
        PackedAnswers pack = PackedAnswers.of(kept);
        while (!packs.isEmpty() && belongTogether(packs.get(packs.size() - 1), pack)) {
            PackedAnswers older = packs.remove(packs.size() - 1);
            resize(-older.memoryBytes());
            pack = PackedAnswers.merge(older, pack);
        }
        packs.add(pack);
        resize(pack.memoryBytes());
    }

    private static boolean belongTogether(PackedAnswers older, PackedAnswers newer) {
        return older.count() < 2 * newer.count()
                && older.count() + newer.count() <= LARGEST_PACK
                && Math.max(older.expiresAt, newer.expiresAt) - Math.min(older.firstExpiry, newer.firstExpiry)
                        <= PACK_MILLIS;
    }

    private static long idOf(Fingerprint key) {
        return key.high() ^ key.low();
    }

    private void resize(long change) {
        memoryBytes += change;
        memory.forceResize(memoryBytes);
    }

    private static long memoryBytes(int items) {
        return ENTRY_OVERHEAD_BYTES + items / Byte.SIZE;
    }
}
