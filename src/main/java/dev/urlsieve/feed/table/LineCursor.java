package dev.urlsieve.feed.table;

import dev.urlsieve.bytes.ByteScan;

/** Steps through the lines in an array. They end in LF, CRLF, CR, or the CRCRLF of a file converted twice. */
public final class LineCursor {
    private static final int LONGEST_ENDING = 3;

    private final byte[] text;
    private final int limit;
    private final boolean isWhole;
    private int start;
    private int end;
    private int next;

    /** @param isWhole false if more text will follow, so that a last line may be unfinished */
    public LineCursor(byte[] text, int limit, boolean isWhole) {
        this.text = text;
        this.limit = limit;
        this.isWhole = isWhole;
    }

    public boolean advance() {
        int ending = ByteScan.indexOfLineEnd(text, next, limit);
        if (isWhole ? next == limit : limit - ending < LONGEST_ENDING) {
            return false;
        }
        start = next;
        end = ending;
        next = ending + endingLength(ending);
        return true;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Where the text that no line has covered yet begins. */
    int rest() {
        return next;
    }

    private int endingLength(int at) {
        if (at == limit || text[at] == '\n') {
            return Math.min(1, limit - at);
        }
        for (int length = 1; length <= LONGEST_ENDING && at + length <= limit; length++) {
            byte last = text[at + length - 1];
            if (last != '\r') {
                return last == '\n' ? length : 1;
            }
        }
        return 1;
    }
}
