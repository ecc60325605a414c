package dev.urlsieve.blacklist.source;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.index.LiveIndex;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.RuleStore.Write;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rules that callers add and remove one by one. Changes take turns, and each is one commit. */
public final class ManualRules {
    private static final int READ_BATCH = 1_000;
    private static final int PURGE_BATCH = 10_000;
    private static final List<Tier> TIERS = List.of(Tier.IMPORTANT_ALLOW, Tier.ALLOW, Tier.BLOCK);

    private final Edition edition;
    private final RuleStore store;
    private final LiveIndex index;
    private final InstantSource clock;
    private final IdempotencyLog idempotency;

    /** Saves each purge from stepping over all that earlier ones deleted. */
    private long purgedUntil;

    public ManualRules(Edition edition, RuleStore store, LiveIndex index, Resources resources) throws IOException {
        this.edition = edition;
        this.store = store;
        this.index = index;
        this.clock = resources.clock();
        idempotency = new IdempotencyLog(resources.idempotencyMemory());
        long now = clock.millis();
        try {
            store.scan(StoreKeys.timed(StoreKeys.ANSWER, now), StoreKeys.end(StoreKeys.ANSWER), (key, value) -> {
                idempotency.remember(IdempotencyLog.Entry.read(Records.open(value)), now);
                return true;
            });
        } catch (IOException | RuntimeException e) {
            idempotency.close();
            throw e;
        }
    }

    public static byte[] key(Target target, Tier tier) {
        return StoreKeys.rule(StoreKeys.MANUAL_EDITION, tier, target);
    }

    /** What stores a rule with this note. */
    static List<Write> writesFor(byte[] key, byte[] note) {
        long expiresAt = RuleNote.expiresAt(note);
        return expiresAt == RuleNote.NEVER
                ? List.of(new Write(key, note))
                : List.of(
                        new Write(key, note),
                        new Write(StoreKeys.timed(StoreKeys.EXPIRY, expiresAt, key), RuleNote.NOTHING));
    }

    public boolean mayHave(Scope scope) {
        return TIERS.stream().anyMatch(tier -> edition.mayHave(tier, scope));
    }

    /** The keys of the live rules with these targets, and with this action if there is one. */
    public List<byte[]> keysOf(List<Target> targets, @Nullable Action action) {
        List<byte[]> keys = targets.stream()
                .flatMap(target -> TIERS.stream()
                        .filter(tier ->
                                (action == null || tier.action == action) && edition.mayHave(tier, target.scope()))
                        .map(tier -> key(target, tier)))
                .toList();
        var notes = store.get(keys);
        return IntStream.range(0, keys.size())
                .filter(i -> RuleNote.isLive(notes.get(i), clock.millis()))
                .mapToObj(keys::get)
                .toList();
    }

    /** Refuses if the staged rules can't all be added. */
    public void checkRoomFor(Edition staged) {
        if (staged.mayHavePatterns()) {
            new PatternLimits().count(edition, store).count(staged, store);
        }
    }

    /** Null unless the request is a repeat. */
    private @Nullable AddResult firstAnswers(IdempotencyLog.@Nullable Request request, int keys, long now) {
        IdempotencyLog.Entry first = request == null ? null : idempotency.findOrMakeRoom(request, 2 * keys, now);
        return first == null ? null : new AddResult(keys, first.added(), true);
    }

    private void checkRoomFor(List<byte[]> keys) {
        PatternLimits limits = new PatternLimits();
        keys.stream()
                .filter(key -> StoreKeys.scope(key).isPattern())
                .forEach(key -> limits.count(StoreKeys.target(key)));
        if (limits.hasUnindexed()) {
            limits.count(edition, store);
        }
    }

    /**
     * A rule that isn't new takes this call's expiry and importance, and its reason and category if it gives them.
     *
     * @param isAccepted it is known to be no repeat, and to be within the limits
     */
    public synchronized AddResult add(
            List<byte[]> keys,
            IntFunction<RuleNote> notes,
            IdempotencyLog.@Nullable Request request,
            boolean isAccepted,
            long now) {
        AddResult first = isAccepted ? null : firstAnswers(request, keys.size(), now);
        if (first != null) {
            return first;
        }
        if (!isAccepted) {
            checkRoomFor(keys);
        }
        purgedUntil = Math.min(purgedUntil, now);

        var stored = storedNotes(keys);
        AddResult result = new AddResult(keys.size());
        Set<ByteBuffer> done = new HashSet<>();
        List<byte[]> fresh = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        int replacedTwins = 0;
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            byte[] own = stored.next();
            if (!done.add(ByteBuffer.wrap(key))) {
                continue;
            }
            byte[] old = own == null ? takeTwin(key, writes) : own;
            boolean isNew = !RuleNote.isLive(old, now);
            RuleNote given = notes.apply(i);
            edition.noteCategories(given);
            byte[] note = (old == null || isNew ? given : given.over(RuleNote.decode(old))).encode();
            if (!Arrays.equals(own, note)) {
                writes.addAll(writesFor(key, note));
                if (isNew) {
                    result.noteNew(i);
                } else {
                    result.noteUpdated(i);
                }
            }
            if (own == null) {
                fresh.add(key);
                replacedTwins += old == null ? 0 : 1;
            }
        }
        index.add(fresh);
        fresh.forEach(edition::noteKindOf);
        commit(writes, request == null ? null : IdempotencyLog.Entry.of(request, now, result.bits()));
        edition.rules.addAndGet(fresh.size() - replacedTwins);
        return result;
    }

    /** Deletes the same allow rule of the other importance, and returns its note. */
    private byte @Nullable [] takeTwin(byte[] key, List<Write> writes) {
        Tier tier = StoreKeys.tier(key);
        Tier other = Tier.of(tier.action, !tier.isImportant());
        if (!edition.mayHave(other, StoreKeys.scope(key))) {
            return null;
        }
        byte[] twin = key(StoreKeys.target(key), other);
        byte[] note = store.get(List.of(twin)).get(0);
        if (note != null) {
            writes.add(new Write(twin, null));
        }
        return note;
    }

    /** Marks the rules that were there as new. */
    public synchronized AddResult remove(
            List<byte[]> keys, IdempotencyLog.@Nullable Request request, boolean isAccepted, long now) {
        AddResult first = isAccepted ? null : firstAnswers(request, keys.size(), now);
        if (first != null) {
            return first;
        }
        var stored = storedNotes(keys);
        AddResult removed = new AddResult(keys.size());
        Set<ByteBuffer> gone = new HashSet<>();
        for (int i = 0; i < keys.size(); i++) {
            if (RuleNote.isLive(stored.next(), now) && gone.add(ByteBuffer.wrap(keys.get(i)))) {
                removed.noteNew(i);
            }
        }
        delete(gone, new ArrayList<>(), request == null ? null : IdempotencyLog.Entry.of(request, now, removed.bits()));
        return removed;
    }

    /** Deletes some of what has expired, and says whether there is more. Checks pass over it already. */
    public synchronized boolean purge() {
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
        delete(gone, writes, null);
        purgedUntil = hasMore ? purgedUntil : now;
        return hasMore;
    }

    /** Runs at a moment when no rule is indexed but not yet stored. */
    public synchronized void betweenChanges(Runnable work) {
        work.run();
    }

    public synchronized void close() {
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
    private void delete(Set<ByteBuffer> rules, List<Write> otherWrites, IdempotencyLog.@Nullable Entry answer) {
        rules.forEach(rule -> otherWrites.add(new Write(rule.array(), null)));
        commit(otherWrites, answer);
        edition.rules.addAndGet(-rules.size());
        index.noteStale(
                rules.size(),
                rules.stream().anyMatch(rule -> StoreKeys.scope(rule.array()).isPattern()));
    }

    private void commit(List<Write> writes, IdempotencyLog.@Nullable Entry answer) {
        if (answer != null) {
            byte[] id = Records.encode(0, answer.request().key()::write);
            writes.add(new Write(
                    StoreKeys.timed(StoreKeys.ANSWER, answer.expiresAt(), id), Records.encode(0, answer::write)));
        }
        if (!writes.isEmpty()) {
            store.commit(writes);
            edition.version = LookupCache.newVersion();
        }
        if (answer != null) {
            idempotency.remember(answer, clock.millis());
        }
    }
}
