package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;

/** Words and white space in a range of bytes. */
final class Text {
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

    /** In any letter case; {@code prefix} is in lower case. */
    static boolean startsWith(byte[] text, int from, int to, String prefix) {
        if (to - from < prefix.length()) {
            return false;
        }
        for (int i = 0; i < prefix.length(); i++) {
            byte b = text[from + i];
            if ((b >= 'A' && b <= 'Z' ? b + 'a' - 'A' : b) != prefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean is(byte[] text, int from, int to, String lowerCase) {
        return to - from == lowerCase.length() && startsWith(text, from, to, lowerCase);
    }

    /** One character for each byte, so that the bytes can be had back whatever they were. */
    static String raw(byte[] text, int from, int to) {
        return new String(text, from, to - from, ISO_8859_1);
    }

    static String excerpt(byte[] text, int from, int to) {
        return Refusal.excerpt(new String(text, from, Math.min(to - from, MAX_EXCERPT_BYTES), UTF_8));
    }
}
