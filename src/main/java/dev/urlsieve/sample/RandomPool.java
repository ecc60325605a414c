package dev.urlsieve.sample;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.random.RandomGenerator;

/** A set with O(1) insert, delete and uniform random choice: a dense list, and an index into it. Not thread-safe. */
final class RandomPool<T> {
    private final List<T> elements = new ArrayList<>();
    private final Map<T, Integer> indexes = new HashMap<>();

    /** Returns false if the element was there already. */
    boolean insert(T element) {
        if (indexes.putIfAbsent(element, elements.size()) != null) {
            return false;
        }
        elements.add(element);
        return true;
    }

    /** Returns false if the element was not there. */
    boolean delete(T element) {
        Integer hole = indexes.remove(element);
        if (hole == null) {
            return false;
        }
        T last = elements.remove(elements.size() - 1);
        if (hole < elements.size()) {
            elements.set(hole, last);
            indexes.put(last, hole);
        }
        return true;
    }

    /** Throws {@link NoSuchElementException} if the pool is empty. */
    T getRandom(RandomGenerator random) {
        if (elements.isEmpty()) {
            throw new NoSuchElementException("the pool is empty");
        }
        return elements.get(random.nextInt(elements.size()));
    }

    int size() {
        return elements.size();
    }
}
