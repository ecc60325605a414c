package dev.urlsieve.queue;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UndoLog;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished items of a seen-set, or of one shard. Not thread-safe.
 *
 * <p>An item is packed in a {@link PackedItems} until it is first taken, and is an object only from then on. So a long queue
 * costs little more than its text, and gives the collector nothing to do.
 */
public final class UrlQueue {
    /** An item's objects, and its places in a table and a tree. */
    private static final int TAKEN_BYTES = 200;

    private static final int LANE_BYTES = 200;
    private static final int OWN_BYTES = 4 << 10;

    /** Room to take this many is reserved as items are added. Otherwise a full queue could never be emptied. */
    private static final int SURE_TAKES = 2_000;

    /** With what a journal needs to repeat it, or null if nothing changed. */
    public record Changed(
            QueueChange.Result result, @Nullable QueueChange toStore) {}

    private final int maxAttempts;
    private final MemoryBudget.Account memory;
    private final NavigableMap<Integer, PackedItems> lanes = new TreeMap<>(Comparator.reverseOrder());
    private final KeySet keys = new KeySet();
    private final TakenItems taken = new TakenItems();
    private long itemBytes;
    private long nextOrder;

    public UrlQueue(int maxAttempts, MemoryBudget budget) {
        this.maxAttempts = maxAttempts;
        memory = budget.openAccount();
    }

    /**
     * Adds the wanted items that it doesn't hold, and returns those. The others are no longer marked as wanted. If it
     * refuses for lack of memory, the undo log takes them out again.
     */
    public NewItems add(NewItems items, boolean[] wanted, UndoLog undo) {
        NewItems added = new NewItems(items.size(), items.bytes() - items.size() * ItemBytes.HEAD_BYTES);
        undo.add(() -> undoAdd(added));
        for (int index = 0; index < items.size(); index++) {
            wanted[index] = wanted[index] && append(items.array(), items.start(index), items.priority(index));
            if (wanted[index]) {
                added.addFrom(items, index);
            }
        }
        memory.resize(memoryBytes(0), "To queue these URLs, this filter");
        return added;
    }

    /** Drops the failed items whose URLs have become new again, so that they can be added afresh. */
    public void dropFailed(NewItems items, IntPredicate isNew, UndoLog undo) {
        for (int index = 0; index < items.size() && !taken.failed().isEmpty(); index++) {
            Taken item = taken.get(items.key(index));
            if (item != null && item.state.status() == Taken.Status.FAILED && isNew.test(index)) {
                undo.add(this::settleMemory);
                finish(item, undo);
            }
        }
    }

    /** As from a journal. It may overdraw the budget, since later records often finish them. */
    public void replayAdd(NewItems items) {
        dropFailed(items, index -> true, new UndoLog());
        for (int index = 0; index < items.size(); index++) {
            append(items.array(), items.start(index), items.priority(index));
        }
        settleMemory();
    }

    public Changed change(QueueChange change, long now, UndoLog undo) {
        return change(change, now, undo, false);
    }

    public void replay(QueueChange change, long now) {
        change(change, now, new UndoLog(), true);
    }

    /** As they will be once the leases that are over have been ended. */
    public QueueCounts counts(long now) {
        long leased = taken.leased();
        long failed = taken.failed().size();
        for (Taken item : taken.endedBy(now)) {
            leased -= item.state.status() == Taken.Status.LEASED ? 1 : 0;
            failed += ended(item.state).status() == Taken.Status.FAILED ? 1 : 0;
        }
        return new QueueCounts(keys.size() - leased - failed, leased, failed);
    }

    /** The first of those whose key is {@code from} or more, by key. */
    public List<Item> failed(long from, int most, long now) {
        Stream<Item> failing = taken.endedBy(now).stream()
                .filter(item -> item.key >= from && ended(item.state).status() == Taken.Status.FAILED)
                .map(item -> new Item(item.bytes, item.state.lease(), item.state.attempts() + 1));
        return Stream.concat(
                        failing,
                        taken.failed().tailMap(from).values().stream()
                                .limit(most)
                                .map(Taken::asItem))
                .sorted(Item.BY_KEY)
                .limit(most)
                .toList();
    }

    /** The priority of the item that is next, or lower than any. Leases that are over are not looked at. */
    public long topPriority() {
        Taken back = taken.firstWaiting();
        return Math.max(
                back == null ? Long.MIN_VALUE : back.priority, lanes.isEmpty() ? Long.MIN_VALUE : lanes.firstKey());
    }

    public boolean isEmpty() {
        return keys.size() == 0;
    }

    /** Its entries as they are now, to be written while changes go on. */
    public Records.Content freeze() {
        List<Taken> objects = taken.all().stream()
                .map(item -> new Taken(item.bytes, item.priority, item.order, item.state))
                .toList();
        Map<Integer, List<PackedItems.Chunk>> packed = new HashMap<>(Maps.transformValues(lanes, PackedItems::freeze));
        return out -> {
            for (Taken item : objects.stream().sorted(TakenItems.IN_TURN).toList()) {
                new QueueFormat.Entry(item.bytes, item.priority, item.state).write(out);
            }
            for (Map.Entry<Integer, List<PackedItems.Chunk>> lane : packed.entrySet()) {
                for (PackedItems.Chunk chunk : lane.getValue()) {
                    for (int at = chunk.start; at < chunk.end; ) {
                        at += QueueFormat.writeUntaken(lane.getKey(), chunk.bytes, at, out);
                    }
                }
            }
        };
    }

    /** Fills a new queue. It may overdraw the budget, until the check that follows each entry throws. */
    public void read(DataInput in, Runnable check) throws IOException {
        QueueFormat.readEntries(in, entry -> {
            Taken.State state = entry.state();
            if (state == null) {
                append(entry.bytes(), 0, entry.priority());
            } else if (keys.add(entry.key())) {
                itemBytes += entry.bytes().length;
                taken.add(new Taken(entry.bytes(), entry.priority(), nextOrder++, state));
            }
            settleMemory();
            check.run();
        });
    }

    /** It is more than a snapshot takes. */
    public long memoryBytes() {
        return isEmpty() ? 0 : memoryBytes(0);
    }

    public void close() {
        memory.close();
    }

    private Changed change(QueueChange change, long now, UndoLog undo, boolean isReplay) {
        undo.add(this::settleMemory);
        List<Taken> ended = taken.endedBy(now);
        ended.forEach(item -> move(item, ended(item.state), undo));

        QueueChange toStore = change;
        QueueChange.Result result;
        if (change instanceof QueueChange.Take take) {
            List<Item> items = take(take, isReplay ? take.count() : affordable(take.count()), now, undo);
            result = new QueueChange.Result(items, items.size(), new BitSet());
            toStore = new QueueChange.Take(items.size(), take.bytes(), take.leaseMillis(), take.lease());
        } else if (change instanceof QueueChange.Settle settle) {
            result = settle(settle, now, undo);
        } else {
            List<Taken> failed = List.copyOf(taken.failed().values());
            failed.forEach(item -> move(item, Taken.State.UNTRIED, undo));
            result = new QueueChange.Result(List.of(), failed.size(), new BitSet());
        }
        settleMemory();
        return new Changed(result, ended.isEmpty() && result.changed() == 0 ? null : toStore);
    }

    /** How many more may become objects. */
    private int affordable(int wanted) {
        int count = (int) Math.min(wanted, keys.size() - taken.size());
        while (count > 0 && !memory.tryResize(memoryBytes(count))) {
            count /= 2;
        }
        if (count == 0 && !lanes.isEmpty() && taken.firstWaiting() == null) {
            throw new Refusal(
                    Refusal.Kind.NO_SPACE,
                    "There is no memory to lease more items. Finish some, retry the failed ones, or raise -Xmx.");
        }
        return count;
    }

    private List<Item> take(QueueChange.Take take, int mostToUnpack, long now, UndoLog undo) {
        List<Item> items = new ArrayList<>();
        Taken.State first = new Taken.State(Taken.Status.LEASED, now + take.leaseMillis(), 0, take.lease());
        int unpacked = 0;
        for (long bytes = 0; items.size() < take.count() && bytes < take.bytes(); ) {
            Taken item = taken.firstWaiting();
            if (item != null && (lanes.isEmpty() || item.priority >= lanes.firstKey())) {
                move(item, new Taken.State(first.status(), first.until(), item.state.attempts(), first.lease()), undo);
            } else if (!lanes.isEmpty() && (unpacked++ < mostToUnpack || items.isEmpty())) {
                // One may overdraw the budget, or it would bar the released items behind it for ever.
                item = unpack(first, undo);
            } else {
                break;
            }
            items.add(item.asItem());
            bytes += item.bytes.length;
        }
        return items;
    }

    private Taken unpack(Taken.State state, UndoLog undo) {
        int priority = lanes.firstKey();
        PackedItems lane = requireNonNull(lanes.get(priority));
        Taken item = new Taken(lane.removeFirst(), priority, nextOrder++, state);
        if (lane.isEmpty()) {
            lanes.remove(priority);
        }
        taken.add(item);
        // It stays an object, in the same turn.
        undo.add(() -> taken.move(item, Taken.State.UNTRIED));
        return item;
    }

    private QueueChange.Result settle(QueueChange.Settle settle, long now, UndoLog undo) {
        BitSet stale = new BitSet();
        for (int index = 0; index < settle.ids().size(); index++) {
            ItemId id = settle.ids().get(index);
            Taken item = taken.get(id.key());
            // Work that ends late still counts, unless another has taken the item since.
            if (item == null
                    || item.state.lease() != id.lease()
                    || (settle.verb() != QueueChange.Verb.DONE && item.state.status() != Taken.Status.LEASED)) {
                stale.set(index);
            } else if (settle.verb() == QueueChange.Verb.DONE) {
                finish(item, undo);
            } else {
                move(item, settled(item.state, settle.verb(), settle.millis(), now), undo);
            }
        }
        return new QueueChange.Result(List.of(), (long) settle.ids().size() - stale.cardinality(), stale);
    }

    private Taken.State settled(Taken.State leased, QueueChange.Verb verb, long millis, long now) {
        if (verb == QueueChange.Verb.RENEW) {
            return new Taken.State(leased.status(), now + millis, leased.attempts(), leased.lease());
        }
        int attempts = leased.attempts() + (verb == QueueChange.Verb.RELEASE ? 0 : 1);
        Taken.Status next = millis > 0 ? Taken.Status.DELAYED : Taken.Status.WAITING;
        boolean isLast = verb == QueueChange.Verb.GIVE_UP || attempts >= maxAttempts;
        return new Taken.State(isLast ? Taken.Status.FAILED : next, now + millis, attempts, leased.lease());
    }

    private Taken.State ended(Taken.State timed) {
        return settled(
                timed, timed.status() == Taken.Status.LEASED ? QueueChange.Verb.FAIL : QueueChange.Verb.RELEASE, 0, 0);
    }

    private void move(Taken item, Taken.State state, UndoLog undo) {
        Taken.State before = item.state;
        taken.move(item, state);
        undo.add(() -> taken.move(item, before));
    }

    private void finish(Taken item, UndoLog undo) {
        taken.remove(item);
        keys.remove(item.key);
        itemBytes -= item.bytes.length;
        undo.add(() -> {
            taken.add(item);
            keys.add(item.key);
            itemBytes += item.bytes.length;
        });
    }

    /** False if it holds that item already. */
    private boolean append(byte[] bytes, int at, int priority) {
        boolean isNew = keys.add(ItemBytes.key(bytes, at));
        if (isNew) {
            int length = ItemBytes.length(bytes, at);
            lanes.computeIfAbsent(priority, absent -> new PackedItems()).append(bytes, at, length);
            itemBytes += length;
        }
        return isNew;
    }

    private void undoAdd(NewItems added) {
        for (int index = added.size() - 1; index >= 0; index--) {
            Taken object = taken.get(added.key(index));
            if (object == null) {
                PackedItems lane = requireNonNull(lanes.get(added.priority(index)));
                lane.removeLast(added.length(index));
                if (lane.isEmpty()) {
                    lanes.remove(added.priority(index));
                }
            } else {
                taken.remove(object);
            }
            keys.remove(added.key(index));
            itemBytes -= added.length(index);
        }
        settleMemory();
    }

    private long memoryBytes(int moreTaken) {
        long objects = Math.max(taken.size() + (long) moreTaken, Math.min(keys.size(), SURE_TAKES));
        return OWN_BYTES
                + itemBytes
                + keys.size() * KeySet.KEY_BYTES
                + (long) lanes.size() * LANE_BYTES
                + objects * TAKEN_BYTES;
    }

    private void settleMemory() {
        memory.forceResize(memoryBytes(0));
    }
}
