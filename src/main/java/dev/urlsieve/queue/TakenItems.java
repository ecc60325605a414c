package dev.urlsieve.queue;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.ObjectCursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The items that have been taken and aren't done, by key and by what they wait for. */
final class TakenItems {
    static final Comparator<Taken> IN_TURN =
            Comparator.comparingLong((Taken item) -> -(long) item.priority).thenComparingLong(item -> item.order);

    private static final int SMALL_SLOTS = 1 << 16;

    private final NavigableSet<Taken> waiting = new TreeSet<>(IN_TURN);
    private final NavigableMap<Long, Taken> failed = new TreeMap<>();

    /** The first of a list for each time, as a batch's leases all end together. */
    private final NavigableMap<Long, Taken> byEnd = new TreeMap<>();

    private LongObjectHashMap<Taken> byKey = new LongObjectHashMap<>();
    private long leased;

    @Nullable
    Taken get(long key) {
        return byKey.get(key);
    }

    void add(Taken item) {
        byKey.put(item.key, item);
        link(item);
    }

    void remove(Taken item) {
        unlink(item);
        byKey.remove(item.key);
        if (byKey.keys.length > SMALL_SLOTS && byKey.size() < byKey.keys.length / 8) {
            byKey = new LongObjectHashMap<>(byKey);
        }
    }

    void move(Taken item, Taken.State state) {
        unlink(item);
        item.state = state;
        link(item);
    }

    @Nullable
    Taken firstWaiting() {
        return waiting.isEmpty() ? null : waiting.first();
    }

    /** Those whose lease or delay is over. */
    List<Taken> endedBy(long now) {
        List<Taken> ended = new ArrayList<>();
        for (Taken first : byEnd.headMap(now, true).values()) {
            for (Taken item = first; item != null; item = item.next) {
                ended.add(item);
            }
        }
        return ended;
    }

    /** By key. */
    NavigableMap<Long, Taken> failed() {
        return failed;
    }

    List<Taken> all() {
        List<Taken> all = new ArrayList<>(size());
        byKey.values().forEach((Consumer<ObjectCursor<Taken>>) item -> all.add(item.value));
        return all;
    }

    int size() {
        return byKey.size();
    }

    long leased() {
        return leased;
    }

    private void link(Taken item) {
        leased += item.state.status() == Taken.Status.LEASED ? 1 : 0;
        if (item.state.isTimed()) {
            item.previous = null;
            item.next = byEnd.put(item.state.until(), item);
            if (item.next != null) {
                item.next.previous = item;
            }
        } else if (item.state.status() == Taken.Status.FAILED) {
            failed.put(item.key, item);
        } else {
            waiting.add(item);
        }
    }

    private void unlink(Taken item) {
        leased -= item.state.status() == Taken.Status.LEASED ? 1 : 0;
        if (item.state.isTimed()) {
            if (item.next != null) {
                item.next.previous = item.previous;
            }
            if (item.previous != null) {
                item.previous.next = item.next;
            } else if (item.next != null) {
                byEnd.put(item.state.until(), item.next);
            } else {
                byEnd.remove(item.state.until());
            }
            item.next = null;
        } else if (item.state.status() == Taken.Status.FAILED) {
            failed.remove(item.key);
        } else {
            waiting.remove(item);
        }
    }
}
