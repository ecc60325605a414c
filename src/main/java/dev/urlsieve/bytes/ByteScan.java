package dev.urlsieve.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches that look at eight bytes a step. Each returns {@code to} when it finds nothing.
 *
 * <p>A "marks" word has the top bit set in each byte that matches. A carry can mark bytes wrongly, but only after
 * the first true match or non-ASCII byte, and only the first mark is ever used.
 */
public final class ByteScan {
    public static final long TOP_BITS = 0x8080808080808080L;

    private static final long ONES = 0x0101010101010101L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteScan() {}

    public static int indexOf(byte[] bytes, int from, int to, char wanted) {
        return indexOfEither(bytes, from, to, wanted, wanted);
    }

    public static int indexOfEither(byte[] bytes, int from, int to, char one, char other) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(bytes, at);
            long marks = zeros(word ^ repeat(one)) | zeros(word ^ repeat(other));
            if (marks != 0) {
                return firstMark(marks, at, to);
            }
        }
        return to;
    }

    /** Finds the first CR or LF. It looks for any byte as low as those, which takes half the steps. */
    public static int indexOfLineEnd(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += 2 * Long.BYTES) {
            long first = below(word(bytes, at), '\r' + 1);
            long second = below(word(bytes, at + Long.BYTES), '\r' + 1);
            if ((first | second) != 0) {
                int low = first != 0 ? firstMark(first, at, to) : firstMark(second, at + Long.BYTES, to);
                return low == to || bytes[low] == '\n' ? low : indexOfEither(bytes, low, to, '\n', '\r');
            }
        }
        return to;
    }

    /** Finds the first control character or non-ASCII byte. */
    public static int indexOfUnprintable(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(bytes, at);
            long marks = (word | ~atLeast(word, ' ')) & TOP_BITS;
            if (marks != 0) {
                return firstMark(marks, at, to);
            }
        }
        return to;
    }

    /** For short ranges. Returns {@code from - 1} when it finds nothing. */
    public static int lastIndexOf(byte[] bytes, int from, int to, char wanted) {
        int at = to - 1;
        while (at >= from && bytes[at] != wanted) {
            at--;
        }
        return at;
    }

    /** The eight bytes at {@code at}, the first of them lowest, with zeros for any past the array's end. */
    public static long word(byte[] bytes, int at) {
        if (at <= bytes.length - Long.BYTES) {
            return (long) LONGS.get(bytes, at);
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << 8 | (bytes[i] & 0xFF);
        }
        return word;
    }

    public static long repeat(char ascii) {
        return ONES * ascii;
    }

    /** Marks the zero bytes. */
    private static long zeros(long word) {
        return below(word, 1);
    }

    private static long below(long word, int ascii) {
        return (word - ONES * ascii) & ~word & TOP_BITS;
    }

    /** Marks the ASCII bytes that aren't zero. Bits other than the top ones are left dirty. */
    public static long nonZeros(long word) {
        return atLeast(word, 1);
    }

    /** Marks the ASCII bytes from {@code first} to {@code last}. Bits other than the top ones are left dirty. */
    public static long within(long word, char first, char last) {
        return atLeast(word, first) ^ atLeast(word, last + 1);
    }

    public static int firstMark(long marks, int wordStart, int to) {
        return Math.min(wordStart + (Long.numberOfTrailingZeros(marks) >>> 3), to);
    }

    private static long atLeast(long word, int ascii) {
        return word + ONES * (0x80 - ascii);
    }
}
