package dev.urlsieve.feed.table;

import java.util.List;

/** Takes what a table holds. Strings have one character for each byte, unless they are for a report. */
public interface EntrySink {
    /** Comes first, with the lines of the text's first 64 KiB. */
    default void preview(List<String> firstLines) {}

    /** Whether the line has a syntax that the sink knows, so that its spaces and commas part no cells. */
    default boolean isStatement(String line) {
        return false;
    }

    /** Offers a whole line of a list. Unless the sink takes it, it is read as a comment or an entry. */
    default boolean takeLine(long line, byte[] text, int from, int to) {
        return false;
    }

    /** Takes UTF-8 that isn't empty and has no white space around it. */
    void entry(long line, byte[] text, int from, int to, Label label);

    void skip(long line, String text, String reason);
}
