package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteScan;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A list of one entry a line, which may have a note after it, and headings such as [whitelist]. */
public final class LineTable implements Table {
    static final String STATUS = "20[0-8]|30[0-8]|4[0-2]\\d|431|444|451|499|50\\d|51[01]|52\\d|530";

    /** How a comment after an entry begins. A second URL after a semicolon is none. */
    static final String COMMENT = "#|// |[;!](?: (?!https?://)|$)";

    /** What follows a space and is plainly no part of the URL: a comment, a status, or name=value. */
    static final Pattern NOTE = Pattern.compile(COMMENT + "|(?:" + STATUS + ")$|[a-zA-Z_]++=");

    /** What follows a URL's first comma in a stray row of a table. */
    private static final Pattern CELLS = Pattern.compile(",(?:,++|" + STATUS + ")");

    enum Cut {
        NOWHERE,
        /** At a tab, or where a note follows. */
        AT_NOTE,
        /** Or else at the first space. */
        AT_SPACE
    }

    private final int maxEntryBytes;
    private final Cut cut;
    private Label section = Label.NONE;

    LineTable(int maxEntryBytes, Cut cut) {
        this.maxEntryBytes = maxEntryBytes;
        this.cut = cut;
    }

    /** Where a line's entry ends, judged by that line alone. A second URL stays, so that it isn't lost unreported. */
    public static int entryEnd(byte[] text, int lineStart, int lineEnd) {
        int from = Text.skipSpace(text, lineStart, lineEnd);
        int to = Text.trimEnd(text, from, lineEnd);
        int space = Text.wordEnd(text, from, to);
        if (space == to) {
            return cellsStart(text, from, to);
        }
        int tab = ByteScan.indexOf(text, space, to, '\t');
        Matcher note = NOTE.matcher(Text.raw(text, from, to));
        boolean hasQuery = ByteScan.indexOf(text, from, space, '?') < space;
        // A word that can be no URL has no note, and is reported with the rest of its line.
        boolean mayBeEntry = StringUtils.containsAny(Text.raw(text, from, space), ".", "/", "::");
        for (; mayBeEntry && space < tab; space = ByteScan.indexOf(text, space + 1, tab, ' ')) {
            // In a query, "a b=c" may well be a value with a space in it.
            if (!(hasQuery && Character.isLetter(text[space + 1]))
                    && note.region(space + 1 - from, to - from).lookingAt()) {
                return Text.trimEnd(text, from, space);
            }
        }
        return Addresses.isUrl(Text.raw(text, tab, to)) ? to : Text.trimEnd(text, from, tab);
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        LineChunks.forEachLine(text, maxEntryBytes, (line, bytes, start, end) -> {
            int from = Text.skipSpace(bytes, start, end);
            if (from == end || sink.takeLine(line, bytes, start, end) || bytes[from] == '#') {
                return;
            }
            int to = Text.trimEnd(bytes, from, end);
            Label heading =
                    bytes[from] == '[' && cut != Cut.NOWHERE ? Label.ofSection(Text.raw(bytes, from, to)) : null;
            if (heading == null) {
                send(line, bytes, from, to, sink);
            } else {
                section = heading;
            }
        });
    }

    private static int cellsStart(byte[] text, int from, int to) {
        int comma = to > from && text[to - 1] <= '9' ? ByteScan.indexOfEither(text, from, to, ',', '?') : to;
        return comma > from
                        && comma < to
                        && CELLS.matcher(Text.raw(text, comma, to)).matches()
                ? comma
                : to;
    }

    private void send(long line, byte[] text, int from, int to, EntrySink sink) {
        // A line this long may have lost its middle, and is skipped whole.
        int end = cut == Cut.NOWHERE || to - from > maxEntryBytes ? to : entryEnd(text, from, to);
        if (cut == Cut.AT_SPACE && end == to) {
            end = Text.wordEnd(text, from, to);
        }
        Label label = end == to ? section : section.or(Label.ofWords(Text.raw(text, end, to)));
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
