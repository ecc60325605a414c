package dev.urlsieve.feed.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rows of words with white space between them, as crawlers and web archives log them. */
record WordTable(int column, int maxEntryBytes) implements Table {
    /** Its legend has a letter for each column, and "a" is the original URL. */
    private static final Pattern CDX_LEGEND = Pattern.compile("CDX( \\w)++");

    private static final Pattern CDX_ROW = Pattern.compile("\\S++ \\d{14} \\S++ ");
    private static final Pattern HERITRIX_ROW =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\S++ ++-?\\d++ ++[\\d-]++ ++\\S");

    /** Room for a row's other columns. */
    private static final int ROW_FACTOR = 4;

    /** Null unless that first row is of a CDX file or of Heritrix's crawl log. */
    static @Nullable Table ofCrawlLog(String row, int maxEntryBytes) {
        int column = CDX_LEGEND.matcher(row).matches()
                ? List.of(StringUtils.split(row)).indexOf("a") - 1
                : CDX_ROW.matcher(row).lookingAt()
                        ? 2
                        : HERITRIX_ROW.matcher(row).lookingAt() ? 3 : -1;
        return column < 0 ? null : new WordTable(column, maxEntryBytes);
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        LineChunks.forEachLine(text, ROW_FACTOR * maxEntryBytes, (line, bytes, start, end) -> {
            int from = Text.skipSpace(bytes, start, end);
            if (from == end
                    || bytes[from] == '#'
                    || Text.raw(bytes, from, Text.wordEnd(bytes, from, end)).equals("CDX")) {
                return;
            }
            for (int word = 0; word < column; word++) {
                from = Text.skipSpace(bytes, Text.wordEnd(bytes, from, end), end);
            }
            if (from == end) {
                sink.skip(line, Text.excerpt(bytes, start, end), "the row ends before the column of URLs");
            } else {
                Label label = Label.ofCell("", Text.raw(bytes, start, Text.wordEnd(bytes, start, end)));
                sink.entry(line, bytes, from, Text.wordEnd(bytes, from, end), label);
            }
        });
    }
}
