package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;

/** Percent escapes. */
final class Escapes {
    static final int LENGTH = 3;

    private static final String HEX = "0123456789ABCDEF";

    private Escapes() {}

    /** The byte that the escape at {@code at} stands for, or -1 if none begins there. */
    static int valueAt(byte[] text, int at, int to) {
        if (to - at < LENGTH || text[at] != '%') {
            return -1;
        }
        int high = Ascii.hexValue(text[at + 1]);
        int low = Ascii.hexValue(text[at + 2]);
        return (high | low) < 0 ? -1 : high << 4 | low;
    }

    static void append(int value, ByteBuilder out) {
        out.append('%');
        out.append(HEX.charAt(value >> 4 & 0xF));
        out.append(HEX.charAt(value & 0xF));
    }

    /** Whether an escape that {@link #normalize} would leave alone begins at {@code at}. */
    static boolean isNormalAt(byte[] text, int at, int to) {
        int value = valueAt(text, at, to);
        return value >= 0 && !isUnreserved(value) && text[at + 1] < 'a' && text[at + 2] < 'a';
    }

    /**
     * Copies with escapes in upper case and those of unreserved characters decoded. Text with a {@code %} that begins
     * no escape is copied as it is, because decoding there could make a new escape: {@code %%34%31}.
     */
    static void normalize(byte[] text, int from, int to, ByteBuilder out) {
        int outStart = out.length();
        int pending = from;
        int at;
        while ((at = ByteScan.indexOf(text, pending, to, '%')) < to) {
            int value = valueAt(text, at, to);
            if (value < 0) {
                out.truncate(outStart);
                pending = from;
                break;
            }
            out.append(text, pending, at);
            if (isUnreserved(value)) {
                out.append(value);
            } else {
                append(value, out);
            }
            pending = at + LENGTH;
        }
        out.append(text, pending, to);
    }

    static void decodeUnreserved(byte[] text, int from, int to, ByteBuilder out) {
        int at = from;
        while (at < to) {
            int value = valueAt(text, at, to);
            out.append(isUnreserved(value) ? value : text[at]);
            at += isUnreserved(value) ? LENGTH : 1;
        }
    }

    static void decodeOnce(byte[] text, int from, int to, ByteBuilder out) {
        int at = from;
        while (at < to) {
            int value = valueAt(text, at, to);
            out.append(value < 0 ? text[at] : value);
            at += value < 0 ? 1 : LENGTH;
        }
    }

    /** Decodes until no escape is left. Folding each escape as its last digit arrives makes that one linear pass. */
    static void decodeFully(byte[] text, int from, int to, ByteBuilder out) {
        int outStart = out.length();
        for (int at = from; at < to; at++) {
            out.append(text[at]);
            int value;
            while (out.length() - outStart >= LENGTH
                    && (value = valueAt(out.array(), out.length() - LENGTH, out.length())) >= 0) {
                out.truncate(out.length() - LENGTH);
                out.append(value);
            }
        }
    }

    private static boolean isUnreserved(int b) {
        return Ascii.isLetter(b) || Ascii.isDigit(b) || b == '-' || b == '.' || b == '_' || b == '~';
    }
}
