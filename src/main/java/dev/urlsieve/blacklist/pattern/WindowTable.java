package dev.urlsieve.blacklist.pattern;

import dev.urlsieve.bytes.ByteScan;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Patterns filed under <i>windows</i>: runs of up to eight bytes, in lower case. It finds the windows that a text
 * holds, in time that depends on the text and not on their number. One thread may add while any number search.
 *
 * <p>A search reads four bytes (a <i>gram</i>) at every {@code stride}th position, and loads one byte of marks for each.
 * Wherever a window lies, one of those grams begins within its first {@code stride} bytes, so each such gram is marked,
 * with a bit that says how far in it begins. One that ends a byte past its window is marked with every byte that could
 * follow. Only a marked gram costs a look-up.
 */
final class WindowTable {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int SLOTS_A_MARK = 32;
    private static final int WINDOW_WORDS = 512;
    private static final int MAX_SLOTS = 1 << 22;

    /** The upper four bits of a slot are for windows that are shorter than the table's longest. */
    private static final int SHORTER = 4;

    private record Filed(UrlPattern pattern, @Nullable Filed next, int count) {}

    /** Windows have this many bytes, or up to two more. */
    final int shortest;

    private final int stride;
    private final Map<Long, Filed> byWindow = new ConcurrentHashMap<>();
    private volatile byte[] marks = new byte[1];
    private final long[] windowBits = new long[WINDOW_WORDS];
    private long markCount;

    /** @param stride 1 or 4 */
    WindowTable(int stride) {
        this.stride = stride;
        shortest = stride + Integer.BYTES - 2;
    }

    /** No folded byte is zero, so a window's value tells its length. */
    static long window(byte[] text, int at, int length) {
        return fold(ByteScan.word(text, at)) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
    }

    /** Takes a power of two. */
    static int slot(int gram, int slots) {
        return (int) ((gram * MULTIPLIER) >>> 42) & (slots - 1);
    }

    boolean isEmpty() {
        return markCount == 0;
    }

    int patternsUnder(long window) {
        Filed filed = byWindow.get(window);
        return filed == null ? 0 : filed.count;
    }

    void file(UrlPattern pattern, long window) {
        Filed next = byWindow.get(window);
        byWindow.put(window, new Filed(pattern, next, patternsUnder(window) + 1));
        windowBits[wordOf(window)] |= 1L << bitOf(window);
        markCount += next == null ? mark(marks, window) : 0;
        long slots = Math.min(markCount * SLOTS_A_MARK, MAX_SLOTS);
        if (slots > marks.length) {
            byte[] larger = new byte[(int) Long.highestOneBit(2 * slots - 1)];
            byWindow.keySet().forEach(known -> mark(larger, known));
            marks = larger;
        }
    }

    /** It may read past {@code to}, which can only find too much. */
    void search(byte[] text, int from, int to, Set<UrlPattern> found) {
        byte[] slots = marks;
        for (int first = from; first < from + Integer.BYTES; first += stride) {
            for (int at = nextMarked(text, first, to, slots);
                    at < to;
                    at = nextMarked(text, at + Integer.BYTES, to, slots)) {
                lookUpAround(text, from, at, slots[slot((int) fold(ByteScan.word(text, at)), slots.length)], found);
            }
        }
    }

    /** The first marked gram of those at every fourth position. Every URL runs this loop, so it has no call in it. */
    private static int nextMarked(byte[] text, int from, int to, byte[] slots) {
        for (int at = from; at < to; at += Long.BYTES) {
            long bytes = fold(ByteScan.word(text, at));
            int first = slots[slot((int) bytes, slots.length)];
            if ((first | slots[slot((int) (bytes >>> Integer.SIZE), slots.length)]) != 0) {
                return first != 0 ? at : at + Integer.BYTES;
            }
        }
        return to;
    }

    private void lookUpAround(byte[] text, int from, int gram, byte slot, Set<UrlPattern> found) {
        for (int bits = slot & 0xFF; bits != 0; bits &= bits - 1) {
            int bit = Integer.numberOfTrailingZeros(bits);
            int start = Math.max(from, gram - bit % SHORTER);
            if (bit < SHORTER) {
                lookUp(window(text, start, shortest + 2), found);
            } else {
                lookUp(window(text, start, shortest), found);
                lookUp(window(text, start, shortest + 1), found);
            }
        }
    }

    private void lookUp(long window, Set<UrlPattern> found) {
        // Far quicker than the map, and most grams are marked for a window that this text doesn't hold.
        Filed first = (windowBits[wordOf(window)] >>> bitOf(window) & 1) == 0 ? null : byWindow.get(window);
        for (Filed filed = first; filed != null; filed = filed.next) {
            found.add(filed.pattern);
        }
    }

    /** Returns how many slots it marked. */
    private int mark(byte[] slots, long window) {
        boolean isLongest = window >>> (Byte.SIZE * (shortest + 1)) != 0;
        int count = 0;
        for (int offset = 0; offset < stride; offset++) {
            int gram = (int) (window >>> (Byte.SIZE * offset));
            boolean isShort = gram >>> 24 == 0;
            for (int next = 0; next < (isShort ? 128 : 1); next++) {
                int slot = slot(isShort ? gram | (int) fold(next) << 24 : gram, slots.length);
                slots[slot] = (byte) (slots[slot] | 1 << (isLongest ? offset : SHORTER + offset));
            }
            count += isShort ? 64 : 1;
        }
        return count;
    }

    private static int wordOf(long window) {
        return bitOf(window) >>> 6 & (WINDOW_WORDS - 1);
    }

    /** A shift takes only its lowest six bits. */
    private static int bitOf(long window) {
        return (int) ((window * MULTIPLIER) >>> 49);
    }

    /** Lower-cases letters. That it merges some other bytes too does no harm. */
    private static long fold(long bytes) {
        return (bytes | ByteScan.repeat(' ')) & ~ByteScan.TOP_BITS;
    }
}
