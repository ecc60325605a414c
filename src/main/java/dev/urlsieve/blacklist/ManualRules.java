package dev.urlsieve.blacklist;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.RuleStore.Write;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.filter.Resources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that callers add and remove one by one. Changes take turns, and each is one commit. */
final class ManualRules {
    private static final int READ_BATCH = 1_000;
    private static final int PURGE_BATCH = 10_000;

    private final Edition edition;
    private final RuleStore store;
    private final LiveIndex index;
    private final InstantSource clock;
    private final IdempotencyLog idempotency;

    /** Saves each purge from stepping over all that earlier ones deleted. */
    private long purgedUntil;

    ManualRules(Edition edition, RuleStore store, LiveIndex index, Resources resources) throws IOException {
        this.edition = edition;
        this.store = store;
        this.index = index;
        this.clock = resources.clock();
        List<IdempotencyLog.Entry> answers = new ArrayList<>();
        store.scan(
                StoreKeys.timed(StoreKeys.ANSWER, clock.millis()),
                StoreKeys.end(StoreKeys.ANSWER),
                (key, value) -> answers.add(IdempotencyLog.Entry.read(Records.open(value))));
        idempotency = new IdempotencyLog(resources.idempotencyMemory());
        answers.forEach(idempotency::remember);
    }

    static byte[] key(Target target, Action action) {
        return StoreKeys.rule(StoreKeys.MANUAL_EDITION, Tier.of(action, false), target);
    }

    synchronized boolean[] addUnlessRepeat(
            List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now) {
        boolean[] first = firstAnswers(request, keys.size(), now);
        return first == null ? add(keys, options, request, now) : first;
    }

    /** Null unless the request is a repeat. */
    synchronized boolean @Nullable [] firstAnswers(IdempotencyLog.@Nullable Request request, int keys, long now) {
        IdempotencyLog.Entry first = request == null ? null : idempotency.findOrMakeRoom(request, keys, now);
        return first == null ? null : first.answers(keys);
    }

    /** Says which rules are new. One that isn't takes this call's expiry, and its reason if it gives one. */
    synchronized boolean[] add(
            List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now) {
        purgedUntil = Math.min(purgedUntil, now);
        long expiresAt =
                options.ttl() == null ? RuleNote.NEVER : now + options.ttl().millis();
        var stored = storedNotes(keys);
        byte[] newNote = new RuleNote(expiresAt, options.reason()).encode();
        boolean[] added = new boolean[keys.size()];
        Set<ByteBuffer> done = new HashSet<>();
        List<byte[]> fresh = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            byte[] old = stored.next();
            if (!done.add(ByteBuffer.wrap(key))) {
                continue;
            }
            added[i] = !RuleNote.isLive(old, now);
            boolean keepsReason = options.reason() == null && !added[i];
            byte[] note = keepsReason && old != null
                    ? new RuleNote(expiresAt, RuleNote.decode(old).reason()).encode()
                    : newNote;
            if (!Arrays.equals(old, note)) {
                writes.add(new Write(key, note));
            }
            if (expiresAt != RuleNote.NEVER) {
                writes.add(new Write(StoreKeys.timed(StoreKeys.EXPIRY, expiresAt, key), RuleNote.NOTHING));
            }
            if (old == null) {
                fresh.add(key);
            }
        }
        commitAdd(writes, fresh, request == null ? null : IdempotencyLog.Entry.of(request, now, added));
        return added;
    }

    private void commitAdd(List<Write> writes, List<byte[]> fresh, IdempotencyLog.@Nullable Entry answer) {
        if (answer != null) {
            byte[] id = Records.encode(0, answer.request().key()::write);
            writes.add(new Write(
                    StoreKeys.timed(StoreKeys.ANSWER, answer.expiresAt(), id), Records.encode(0, answer::write)));
        }
        index.add(fresh);
        fresh.forEach(edition::noteKindOf);
        commit(writes);
        edition.rules.addAndGet(fresh.size());
        if (answer != null) {
            idempotency.remember(answer);
        }
    }

    /** Says which rules were there. */
    synchronized boolean[] remove(List<byte[]> keys, long now) {
        var stored = storedNotes(keys);
        boolean[] removed = new boolean[keys.size()];
        Set<ByteBuffer> gone = new HashSet<>();
        for (int i = 0; i < keys.size(); i++) {
            removed[i] = RuleNote.isLive(stored.next(), now) && gone.add(ByteBuffer.wrap(keys.get(i)));
        }
        delete(gone, new ArrayList<>());
        return removed;
    }

    /** Deletes some of what has expired, and says whether there is more. Checks pass over it already. */
    synchronized boolean purge() {
        long now = clock.millis();
        idempotency.expire(now);
        List<Write> writes = new ArrayList<>();
        addExpired(StoreKeys.EXPIRY, now, writes);
        List<byte[]> due =
                writes.stream().map(write -> StoreKeys.afterTime(write.key())).toList();
        addExpired(StoreKeys.ANSWER, now, writes);
        boolean hasMore = writes.size() >= PURGE_BATCH;

        // A rule may have been removed or renewed since.
        var stored = store.get(due);
        Set<ByteBuffer> gone = new HashSet<>();
        for (int i = 0; i < due.size(); i++) {
            if (stored.get(i) != null && !RuleNote.isLive(stored.get(i), now)) {
                gone.add(ByteBuffer.wrap(due.get(i)));
            }
        }
        delete(gone, writes);
        purgedUntil = hasMore ? purgedUntil : now;
        return hasMore;
    }

    /** Runs at a moment when no rule is indexed but not yet stored. */
    synchronized void betweenChanges(Runnable work) {
        work.run();
    }

    synchronized void close() {
        idempotency.close();
    }

    /** A few at a time, since each may hold a long reason. */
    private Iterator<byte @Nullable []> storedNotes(List<byte[]> keys) {
        return Iterators.concat(Iterators.transform(
                Lists.partition(keys, READ_BATCH).iterator(),
                part -> store.get(part).iterator()));
    }

    private void addExpired(byte type, long now, List<Write> writes) {
        store.scan(
                StoreKeys.timed(type, Math.min(purgedUntil, now)),
                StoreKeys.timed(type, now + 1),
                (key, value) -> writes.add(new Write(key, null)) && writes.size() < PURGE_BATCH);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole key.
    private void delete(Set<ByteBuffer> rules, List<Write> otherWrites) {
        rules.forEach(rule -> otherWrites.add(new Write(rule.array(), null)));
        commit(otherWrites);
        edition.rules.addAndGet(-rules.size());
        index.noteStale(rules.size());
    }

    private void commit(List<Write> writes) {
        if (!writes.isEmpty()) {
            store.commit(writes);
            edition.version = LookupCache.newVersion();
        }
    }
}
