package dev.urlsieve.feed.table;

import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells a text's layout from its start, and reads it. */
public final class Tables {
    /** The value of {@code column} that takes each line whole. */
    public static final String WHOLE_LINE = "line";

    private static final int HEAD_BYTES = 1 << 16;
    private static final int ROWS_BEFORE_A_PAGE = 30;
    private static final Pattern TAG =
            Pattern.compile("(?i)<(!doctype|!--|\\?xml|[a-z][a-z0-9]*+(:[a-z]++)?([\\s>/]|$))");
    private static final Pattern PAGE_TAG = Pattern.compile("(?i)<(!doctype html|html[\\s>])");
    private static final Pattern JSON = Pattern.compile("\\{\\s*+([\"}]|$)|\\[\\s*+([\\[{\"\\]]|$|(null|\\d++)\\s*+,)");
    private static final Pattern CDXJ = Pattern.compile("\\S++ \\d{4}\\S*+ (\\S++ )?\\{");
    private static final Pattern SCHEME = Pattern.compile("(?i)https?://");

    private Tables() {}

    /** The column is a name, a number from 1, a dotted path or {@link #WHOLE_LINE}. With none, the text must show it. */
    public static void read(InputStream utf8, @Nullable String column, int maxEntryBytes, EntrySink sink)
            throws IOException {
        PushbackInputStream text = new PushbackInputStream(utf8, HEAD_BYTES);
        byte[] head = text.readNBytes(HEAD_BYTES);
        text.unread(head);
        List<String> lines = linesOf(head);
        sink.preview(lines);
        Table table = layoutOf(lines, head, column, maxEntryBytes, sink);
        table.read(text, sink);
    }

    /** Reads each line that isn't empty as a key, byte for byte. */
    public static void readKeys(InputStream bytes, int maxKeyBytes, EntrySink sink) throws IOException {
        LineChunks.forEachLine(bytes, maxKeyBytes, (line, text, from, to) -> {
            if (from < to) {
                sink.entry(line, text, from, to, Label.NONE);
            }
        });
    }

    private static Table layoutOf(
            List<String> lines, byte[] head, @Nullable String column, int maxEntryBytes, EntrySink sink) {
        List<String> rows = lines.stream()
                .filter(line -> !isBlankOrComment(line))
                .map(String::trim)
                .toList();
        String first = rows.isEmpty() ? "" : rows.get(0);
        if (rows.stream()
                .limit(ROWS_BEFORE_A_PAGE)
                .anyMatch(row -> PAGE_TAG.matcher(row).lookingAt())) {
            throw SitemapTable.notASitemap();
        }
        if (TAG.matcher(first).lookingAt()) {
            return new SitemapTable(column);
        }
        if (WHOLE_LINE.equals(column) && !first.startsWith("{\"")) {
            return new LineTable(maxEntryBytes, LineTable.Cut.NOWHERE);
        }
        if (CDXJ.matcher(first).lookingAt()) {
            return new JsonLinesTable(column, true);
        }
        if (JSON.matcher(first).lookingAt()) {
            boolean isRecordPerLine = first.startsWith("{")
                    && first.endsWith("}")
                    && rows.stream().skip(1).anyMatch(row -> row.startsWith("{"));
            return isRecordPerLine ? new JsonLinesTable(column, false) : new JsonTable(column);
        }
        if (lines.size() == 1
                && ByteScan.indexOfLineEnd(head, 0, head.length) == head.length
                && isUrlsRunTogether(first)) {
            throw Refusal.invalid("The file is one line of several URLs, as when curl -d strips the line breaks."
                    + " Send it with --data-binary, one URL a line.");
        }
        Table log = column == null ? WordTable.ofCrawlLog(first, maxEntryBytes) : null;
        return log != null ? log : new RowLayout(lines, head, column, maxEntryBytes).find(sink::isStatement);
    }

    static boolean isBlankOrComment(String line) {
        String text = line.trim();
        return text.isEmpty() || StringUtils.startsWithAny(text, "#", "!", "// ", "; ") || text.equals(";");
    }

    /** Leaves out a line that the head's end cuts short, unless it is the first that holds anything. */
    private static List<String> linesOf(byte[] head) {
        List<String> lines = new ArrayList<>();
        LineCursor cursor = new LineCursor(head, head.length, true);
        while (cursor.advance()) {
            if (cursor.end() < HEAD_BYTES || lines.stream().allMatch(String::isBlank)) {
                lines.add(Text.raw(head, cursor.start(), cursor.end()));
            }
        }
        return lines;
    }

    /** One URL may hold others in its query, or one after a slash or an equals sign, as web archives do. */
    private static boolean isUrlsRunTogether(String line) {
        List<Integer> starts = SCHEME.matcher(StringUtils.substringBefore(line, '?'))
                .results()
                .map(MatchResult::start)
                .toList();
        return starts.size() > 2 || (starts.size() == 2 && "/=,;\t\"".indexOf(line.charAt(starts.get(1) - 1)) < 0);
    }
}
