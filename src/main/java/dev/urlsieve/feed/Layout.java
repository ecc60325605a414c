package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file is, judged by its start.
 *
 * @param text the whole file, still unread
 * @param table null for a file of lines
 */
record Layout(InputStream text, @Nullable Table table) {
    private static final int HEAD_BYTES = 1 << 16;
    private static final int SAMPLED_ROWS = 30;
    private static final String ZIP_SIGNATURE = "PK\3\4";

    private static final Pattern TAG = Pattern.compile("(?i)<(!doctype|!--|\\?xml|[a-z][a-z0-9]*+([\\s>/]|$))");
    private static final Pattern PAGE_TAG = Pattern.compile("(?i)<(!doctype html|html[\\s>])");
    private static final Pattern JSON = Pattern.compile("\\{\\s*+([\"}]|$)|\\[\\s*+([\\[{\"\\]]|$|(null|\\d++)\\s*+,)");
    private static final Pattern SCHEME = Pattern.compile("(?i)https?://");

    /** Refuses what is plainly no list. */
    static Layout of(InputStream file) throws IOException {
        PushbackInputStream text = new PushbackInputStream(file, HEAD_BYTES);
        byte[] head = text.readNBytes(HEAD_BYTES);
        text.unread(head);
        return new Layout(text, tableIn(head));
    }

    private static @Nullable Table tableIn(byte[] start) {
        String head = new String(start, ISO_8859_1);
        if (head.startsWith(ZIP_SIGNATURE)) {
            throw Refusal.invalid("The file is a zip archive or a workbook. Unpack it, or save it as CSV.");
        }
        List<String> lines = linesOf(start);
        List<String> rows = lines.stream()
                .map(String::trim)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("// "))
                .limit(SAMPLED_ROWS)
                .toList();
        String first = rows.isEmpty() ? "" : rows.get(0);
        if (JSON.matcher(first).lookingAt()) {
            boolean isRecordPerLine = first.startsWith("{")
                    && first.endsWith("}")
                    && rows.stream().skip(1).anyMatch(row -> row.startsWith("{"));
            return isRecordPerLine ? new JsonLinesTable() : new JsonTable();
        }
        if (TAG.matcher(first).lookingAt()
                || rows.stream().anyMatch(row -> PAGE_TAG.matcher(row).lookingAt())) {
            throw Refusal.invalid("The file is an HTML or XML page, not a list. Check where it was downloaded from.");
        }
        if (head.indexOf('\n') < 0 && head.indexOf('\r') < 0 && isUrlsRunTogether(head)) {
            throw Refusal.invalid("The file is one line of several URLs, as when curl -d strips the line breaks."
                    + " Send it with --data-binary, one URL a line.");
        }
        CsvHeader header = CsvHeader.find(lines);
        if (header != null) {
            return new CsvTable(header, offsetAfter(header.line(), start));
        }
        UnnamedColumns.refuse(rows);
        return null;
    }

    /** Leaves out a line that the head's end cuts short, unless it is the first that holds anything. */
    private static List<String> linesOf(byte[] head) {
        List<String> lines = new ArrayList<>();
        LineCursor cursor = new LineCursor(head, head.length, true);
        while (cursor.advance()) {
            if (cursor.end() < HEAD_BYTES || lines.stream().allMatch(String::isBlank)) {
                lines.add(new String(head, cursor.start(), cursor.end() - cursor.start(), ISO_8859_1));
            }
        }
        return lines;
    }

    private static int offsetAfter(int line, byte[] head) {
        LineCursor cursor = new LineCursor(head, head.length, true);
        for (int i = 0; i < line; i++) {
            cursor.advance();
        }
        return cursor.rest();
    }

    /** One URL may hold others in its query, or one after a slash or an equals sign, as web archives do. */
    private static boolean isUrlsRunTogether(String line) {
        int query = line.indexOf('?');
        List<Integer> starts = SCHEME.matcher(query < 0 ? line : line.substring(0, query))
                .results()
                .map(MatchResult::start)
                .toList();
        return starts.size() > 2 || (starts.size() == 2 && "/=".indexOf(line.charAt(starts.get(1) - 1)) < 0);
    }
}
