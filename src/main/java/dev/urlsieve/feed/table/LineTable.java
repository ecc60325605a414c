package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteScan;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A list of one entry a line, which may have a note after it. */
public final class LineTable implements Table {
    static final String STATUS = "20[0-6]|30[0-8]|40\\d|41\\d|429|451|50[0-4]";

    /** What follows a space and is plainly no part of the URL: a comment, a status, or name=value. */
    static final Pattern NOTE =
            Pattern.compile("(?s)(#|[;!]( (?!https?://)|$)|// ).*|(" + STATUS + ")|[a-zA-Z_]++=\\S*+( .*)?");

    enum Cut {
        NOWHERE,
        /** At a tab, or at a space if a note follows. */
        AT_NOTE,
        AT_SPACE
    }

    private final int maxEntryBytes;
    private final Cut cut;

    LineTable(int maxEntryBytes, Cut cut) {
        this.maxEntryBytes = maxEntryBytes;
        this.cut = cut;
    }

    /** Where a line's entry ends, judged by that line alone. A second URL stays, so that it isn't lost unreported. */
    public static int entryEnd(byte[] text, int lineStart, int to) {
        int from = Text.skipSpace(text, lineStart, to);
        int space = Text.wordEnd(text, from, to);
        if (space == to) {
            return to;
        }
        int tab = ByteScan.indexOf(text, space, to, '\t');
        Matcher note = NOTE.matcher(Text.raw(text, from, to));
        boolean hasQuery = ByteScan.indexOf(text, from, space, '?') < space;
        for (; space < tab; space = ByteScan.indexOf(text, space + 1, tab, ' ')) {
            // In a query, "a b=c" may well be a value with a space in it.
            if (note.region(space + 1 - from, Text.trimEnd(text, space + 1, to) - from)
                            .matches()
                    && !(hasQuery && Character.isLetter(text[space + 1]))) {
                return Text.trimEnd(text, from, space);
            }
        }
        return Addresses.isUrl(Text.raw(text, tab, to)) ? to : Text.trimEnd(text, from, tab);
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        LineChunks.forEachLine(text, maxEntryBytes, (line, bytes, start, end) -> {
            int from = Text.skipSpace(bytes, start, end);
            if (from < end && !sink.takeLine(line, bytes, start, end) && bytes[from] != '#') {
                send(line, bytes, from, Text.trimEnd(bytes, from, end), sink);
            }
        });
    }

    private void send(long line, byte[] text, int from, int to, EntrySink sink) {
        // A line this long may have lost its middle, and is skipped whole.
        int end = to - from > maxEntryBytes
                ? to
                : switch (cut) {
                    case NOWHERE -> to;
                    case AT_NOTE -> entryEnd(text, from, to);
                    case AT_SPACE -> Text.wordEnd(text, from, to);
                };
        Label label = end == to
                ? Label.NONE
                : Label.ofCell("", Text.raw(text, end, to).trim());
        if (end - from > 2 && text[from] == '"' && text[end - 1] == '"') {
            // A spreadsheet quotes a cell that holds a comma, even if it has one column.
            byte[] cell =
                    Text.raw(text, from + 1, end - 1).replace("\"\"", "\"").getBytes(ISO_8859_1);
            sink.entry(line, cell, 0, cell.length, label);
        } else if ((text[from] != ',' && text[from] != ';')
                || !StringUtils.containsOnly(Text.raw(text, from, to), ",; ")) {
            sink.entry(line, text, from, end, label);
        }
    }
}
