package dev.urlsieve.url;

import static dev.urlsieve.bytes.ByteScan.TOP_BITS;
import static dev.urlsieve.bytes.ByteScan.firstMark;
import static dev.urlsieve.bytes.ByteScan.nonZeros;
import static dev.urlsieve.bytes.ByteScan.repeat;
import static dev.urlsieve.bytes.ByteScan.within;
import static dev.urlsieve.bytes.ByteScan.word;

import dev.urlsieve.bytes.ByteScan;

/**
 * Recognises, eight bytes a step, the stretches of a URL that parsing would copy unchanged. Most URLs are nothing
 * else. It may stop early at a harmless byte: that only costs time, as the full parser then decides.
 */
final class PlainText {
    private static final long HTTPS = word(new byte[] {'h', 't', 't', 'p', 's', ':', '/', '/'}, 0);
    private static final long HTTP = word(new byte[] {'h', 't', 't', 'p', ':', '/', '/'}, 0);
    private static final long SEVEN_BYTES = -1L >>> 8;

    private PlainText() {}

    /** Where the host begins after a lower-case {@code http://} or {@code https://}, or -1. */
    static int hostStart(byte[] text, int from) {
        long start = word(text, from);
        if (start == HTTPS) {
            return from + "https://".length();
        }
        return (start & SEVEN_BYTES) == HTTP ? from + "http://".length() : -1;
    }

    /** Where the path begins if only a plain scheme and domain name come before it, or -1. */
    static int pathStart(byte[] text, int from, int to) {
        int hostStart = hostStart(text, from);
        if (hostStart < 0) {
            return -1;
        }
        int hostEnd = hostRunEnd(text, hostStart, to);
        return hostEnd < to && text[hostEnd] == '/' && endsInWord(text, hostStart, hostEnd) ? hostEnd : -1;
    }

    static boolean isDomain(byte[] text, int from, int to) {
        return hostRunEnd(text, from, to) == to && endsInWord(text, from, to);
    }

    /** Skips bytes that need no care in a path or query. A dot after a slash does, as it may begin a dot segment. */
    static int runEnd(byte[] text, int from, int to) {
        long previousByte = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(text, at);
            long plain =
                    needingNoEscape(word) & nonZeros((word ^ repeat('.')) | ((word << 8 | previousByte) ^ repeat('/')));
            long marks = (word | ~plain) & TOP_BITS;
            if (marks != 0) {
                return firstMark(marks, at, to);
            }
            previousByte = word >>> 56;
        }
        return to;
    }

    /**
     * Where the query begins, or {@code to} if there is none, provided that a blacklist would change nothing. It
     * would in a run's exceptions, in "//", and perhaps in a "[", which may be defanging. Otherwise -1.
     */
    static int canonicalQueryStart(byte[] text, int from, int to) {
        int query = to;
        long previousByte = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(text, at);
            long plain = needingNoEscape(word)
                    & nonZeros(word ^ repeat('['))
                    // With the lowest bit ignored, one test finds both "/." and "//".
                    & nonZeros(((word | repeat('\1')) ^ repeat('/')) | ((word << 8 | previousByte) ^ repeat('/')))
                    & nonZeros(word ^ repeat('?'));
            for (long marks = (word | ~plain) & TOP_BITS; marks != 0; marks &= marks - 1) {
                int mark = firstMark(marks, at, to);
                if (mark == to) {
                    return query;
                }
                if (text[mark] == '?') {
                    query = Math.min(query, mark);
                } else if (query == to || (text[mark] | 1) != '/') {
                    return -1;
                }
            }
            previousByte = word >>> 56;
        }
        return query;
    }

    private static long needingNoEscape(long word) {
        return within(word, '&', 'z')
                & nonZeros(word ^ repeat('\''))
                & nonZeros(word ^ repeat('`'))
                // With three bits ignored, one test finds all of < > \ and ^.
                & nonZeros((word | repeat('b')) ^ repeat('~'));
    }

    private static int hostRunEnd(byte[] text, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(text, at);
            long plain = within(word, '-', '.') ^ within(word, '0', '9') ^ within(word, 'a', 'z');
            long marks = (word | ~plain) & TOP_BITS;
            if (marks != 0) {
                return firstMark(marks, at, to);
            }
        }
        return to;
    }

    /** A last label that begins with a letter rules out an IPv4 address and a trailing dot. */
    private static boolean endsInWord(byte[] host, int from, int to) {
        long dots = to - from < Long.BYTES ? 0 : ~nonZeros(word(host, to - Long.BYTES) ^ repeat('.')) & TOP_BITS;
        int lastLabel = dots == 0
                ? ByteScan.lastIndexOf(host, from, to, '.') + 1
                : to - Long.numberOfLeadingZeros(dots) / Byte.SIZE;
        return lastLabel < to && host[lastLabel] >= 'a';
    }
}
