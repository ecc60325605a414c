package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;

/** Words and white space in a range of bytes. */
public final class Text {
    private static final int MAX_EXCERPT_BYTES = 1024;

    private Text() {}

    static boolean isSpace(byte b) {
        return b == ' ' || b == '\t';
    }

    static int skipSpace(byte[] text, int from, int to) {
        int at = from;
        while (at < to && isSpace(text[at])) {
            at++;
        }
        return at;
    }

    static int trimEnd(byte[] text, int from, int to) {
        int end = to;
        while (end > from && isSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    static int wordEnd(byte[] text, int from, int to) {
        return ByteScan.indexOfEither(text, from, to, ' ', '\t');
    }

    /** One character for each byte, so that the bytes can be had back whatever they were. */
    public static String raw(byte[] text, int from, int to) {
        return new String(text, from, to - from, ISO_8859_1);
    }

    public static String excerpt(byte[] text, int from, int to) {
        return Refusal.excerpt(new String(text, from, Math.min(to - from, MAX_EXCERPT_BYTES), UTF_8));
    }

    /** Takes one character for each byte. */
    public static String excerpt(String raw) {
        return excerpt(raw.getBytes(ISO_8859_1), 0, raw.length());
    }
}
