package dev.urlsieve.blacklist.pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.urlsieve.bytes.ByteScan;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the patterns that a text might match, in time that depends on the text and not on their number. One thread
 * may add while any number search.
 *
 * <p>Each pattern is filed under a <i>window</i>: 3, 4, 5 or 8 bytes of a literal that it needs, the rarest there is.
 * A search reads four bytes (a <i>gram</i>) at every second position and tests one bit for each. Wherever a window
 * lies, one of those grams begins at its first or second byte, so both are marked. A window too short for that is
 * marked with every byte that could stand beside it. Only a gram that is marked costs a look-up.
 */
final class LiteralIndex {
    static final int SHORTEST = 3;
    private static final int[] LENGTHS = {SHORTEST, 4, 5, 8};
    private static final int BITS_A_MARK = 64;
    private static final int COUNTER_BITS = 16;
    private static final long GRAM = 0xFFFF_FFFFL;

    private record Window(long bytes, int length, double cost) {}

    private record Filed(UrlPattern pattern, @Nullable Filed next, int count) {}

    private final Map<Long, Filed> byWindow = new ConcurrentHashMap<>();
    private volatile long[] marks = new long[1];
    private int markCount;

    /** How often each gram occurs in the literals so far. What is common there is common in URLs. */
    private char[] gramCounts = {};

    boolean isEmpty() {
        return markCount == 0;
    }

    void add(List<UrlPattern> patterns) {
        if (gramCounts.length == 0 && !patterns.isEmpty()) {
            gramCounts = new char[1 << COUNTER_BITS];
        }
        List<List<List<String>>> literals =
                patterns.stream().map(UrlPattern::literals).toList();
        literals.stream().flatMap(List::stream).flatMap(List::stream).forEach(this::countGrams);
        for (int i = 0; i < patterns.size(); i++) {
            List<Window> windows = literals.get(i).stream()
                    .map(oneOf -> oneOf.stream().map(this::rarestWindow).toList())
                    .min(Comparator.comparingDouble(
                            oneOf -> oneOf.stream().mapToDouble(Window::cost).sum()))
                    .orElseThrow();
            for (Window window : windows) {
                file(patterns.get(i), window.bytes);
            }
        }
    }

    /** It may read up to seven bytes past {@code to}, which can only find too much. */
    void search(byte[] text, int from, int to, Set<UrlPattern> found) {
        long[] bits = marks;
        for (int at = from; at <= to - SHORTEST; at += 2) {
            if (isMarked(bits, fold(ByteScan.word(text, at)) & GRAM)) {
                lookUpAround(text, from, at, bits, found);
            }
        }
    }

    private void lookUpAround(byte[] text, int from, int at, long[] bits, Set<UrlPattern> found) {
        for (int length : LENGTHS) {
            lookUp(window(text, at, length), bits, found);
            lookUp(window(text, length == SHORTEST ? at + 1 : Math.max(from, at - 1), length), bits, found);
        }
    }

    private void lookUp(long window, long[] bits, Set<UrlPattern> found) {
        Filed first = isMarked(bits, ~window) ? byWindow.get(window) : null;

        for (Filed filed = first; filed != null; filed = filed.next) {
            found.add(filed.pattern);
        }
    }

    private void file(UrlPattern pattern, long window) {
        Filed next = byWindow.get(window);
        byWindow.put(window, new Filed(pattern, next, next == null ? 1 : next.count + 1));
        if (next != null) {
            return;
        }
        markCount += mark(marks, window);
        if ((long) markCount * BITS_A_MARK > (long) marks.length * Long.SIZE) {
            long[] larger = new long[Integer.highestOneBit(markCount * BITS_A_MARK / Long.SIZE) * 2];
            byWindow.keySet().forEach(known -> mark(larger, known));
            marks = larger;
        }
    }

    /** Marks a window and its grams, and returns how many marks that took. */
    private static int mark(long[] bits, long window) {
        int length = Long.BYTES - Long.numberOfLeadingZeros(window) / Byte.SIZE;
        set(bits, ~window);
        if (length > Integer.BYTES) {
            set(bits, window & GRAM);
            set(bits, (window >>> Byte.SIZE) & GRAM);
            return 3;
        }
        for (int ascii = 0; ascii < 128; ascii++) {
            long beside = fold(ascii) & 0xFF;
            set(bits, length == SHORTEST ? window | beside << 24 : window);
            set(bits, length == SHORTEST ? window << Byte.SIZE | beside : window >>> Byte.SIZE | beside << 24);
        }
        return length == SHORTEST ? 129 : 66;
    }

    private Window rarestWindow(String literal) {
        byte[] text = literal.getBytes(ISO_8859_1);
        int length = text.length >= Long.BYTES ? Long.BYTES : Math.min(text.length, 5);
        Window best = null;
        for (int at = 0; at + length <= text.length; at++) {
            long bytes = window(text, at, length);
            Filed others = byWindow.get(bytes);
            // Sharing a window is worse than a common gram: it costs a whole match, and not a look-up.
            double cost = (commonness(bytes & GRAM) + commonness((bytes >>> Byte.SIZE) & GRAM))
                            * Math.pow(4, Long.BYTES - length)
                    + (others == null ? 0 : 1_000.0 * others.count);
            if (best == null || cost < best.cost) {
                best = new Window(bytes, length, cost);
            }
        }
        return requireNonNull(best);
    }

    private double commonness(long gram) {
        double byLetters = 1;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            byLetters *= "eaotisnrcl/.-".indexOf((int) (gram >>> shift) & 0xFF) >= 0 ? 2 : 1;
        }
        return byLetters * (1 + gramCounts[counter(gram)]);
    }

    private void countGrams(String literal) {
        byte[] text = literal.getBytes(ISO_8859_1);
        for (int at = 0; at + Integer.BYTES <= text.length; at++) {
            int counter = counter(window(text, at, Integer.BYTES));
            gramCounts[counter] = (char) Math.min(gramCounts[counter] + 1, Character.MAX_VALUE);
        }
    }

    private static int counter(long gram) {
        return (int) (hash(gram) >>> (Long.SIZE - COUNTER_BITS));
    }

    /** No folded byte is zero, so a window's value tells its length. */
    private static long window(byte[] text, int at, int length) {
        return fold(ByteScan.word(text, at)) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
    }

    /** Lower-cases letters. That it merges some other bytes too does no harm. */
    private static long fold(long bytes) {
        return (bytes | ByteScan.repeat(' ')) & ~ByteScan.TOP_BITS;
    }

    private static long hash(long key) {
        return key * 0x9E3779B97F4A7C15L;
    }

    private static boolean isMarked(long[] bits, long key) {
        long hash = hash(key);
        return (bits[(int) (hash >>> 40) & (bits.length - 1)] >>> (hash >>> 34) & 1) != 0;
    }

    private static void set(long[] bits, long key) {
        long hash = hash(key);
        bits[(int) (hash >>> 40) & (bits.length - 1)] |= 1L << (hash >>> 34);
    }
}
