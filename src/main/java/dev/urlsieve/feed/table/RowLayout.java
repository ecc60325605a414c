package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides from a text's first lines whether it is a list or a delimited table, and where a table's entries are. */
final class RowLayout {
    private static final int MAX_TITLE_ROWS = 20;
    private static final int SAMPLED_ROWS = 200;
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([,;|\\t])\"?\\s*+");

    /** Of one or two words, since a longer title may mention exceptions without listing them. */
    private static final Pattern HEADING = Pattern.compile("\"?[\\w-]++( \\w++)?\"?");

    private final List<String> lines;
    private final byte[] head;
    private final @Nullable String column;
    private final int maxEntryBytes;

    /** The numbers of the first lines that are neither blank nor comments, from 0. */
    private final List<Integer> rows = new ArrayList<>();

    private String separators = "\t,;|";

    RowLayout(List<String> lines, byte[] head, @Nullable String column, int maxEntryBytes) {
        this.lines = lines;
        this.head = head;
        // Like the lines, one character for each byte.
        this.column = column == null ? null : new String(column.getBytes(UTF_8), ISO_8859_1);
        this.maxEntryBytes = maxEntryBytes;
        for (int line = 0; line < lines.size() && rows.size() < SAMPLED_ROWS; line++) {
            Matcher hint = EXCEL_HINT.matcher(lines.get(line));
            if (hint.matches()) {
                separators = hint.group(1);
            } else if (!Tables.isBlankOrComment(lines.get(line))
                    && !StringUtils.containsOnly(lines.get(line), ",;\t ")) {
                rows.add(line);
            }
        }
    }

    Table find(Predicate<String> isStatement) {
        Table table = underNamedHeader(isStatement);
        if (table == null && rows.stream().map(lines::get).noneMatch(isStatement)) {
            table = byRows();
        }
        if (table == null && column != null && !column.equals("1")) {
            throw Columns.missing(column, List.of());
        }
        return requireNonNullElseGet(table, () -> new LineTable(maxEntryBytes, LineTable.Cut.AT_NOTE));
    }

    /** Looks past titles for a row that names the wanted column, but not past the first entry. */
    private @Nullable Table underNamedHeader(Predicate<String> isStatement) {
        if (column != null && StringUtils.isNumeric(column)) {
            return null;
        }
        for (int line : Iterables.limit(rows, MAX_TITLE_ROWS + 1)) {
            String text = lines.get(line);
            if (isStatement.test(text) || holdsAddress(text, separators)) {
                return null;
            }
            for (char separator : (separators + CsvTable.NO_SEPARATOR).toCharArray()) {
                List<String> header = CsvTable.cells(text, separator);
                int index = Columns.byName(header, column);
                if (column == null && separator == CsvTable.NO_SEPARATOR && isAllowHeading(text)) {
                    index = 0;
                }
                if (index >= 0 && (header.size() > 1 || separator == CsvTable.NO_SEPARATOR)) {
                    if (column == null) {
                        Columns.refuseHostsBesidePaths(header.get(index), header);
                    }
                    return csv(separator, line + 1, header, index, header.size());
                }
            }
        }
        return null;
    }

    /** Goes by the first row that holds an address, and the separator that parts it and most rows after it. */
    private @Nullable Table byRows() {
        int first = Iterables.indexOf(
                Iterables.limit(rows, MAX_TITLE_ROWS + 1), line -> holdsAddress(lines.get(line), separators));
        List<SampledRows> samples = new ArrayList<>();
        for (char separator : (first < 0 ? " " : separators + " ").toCharArray()) {
            List<Integer> body = rows.subList(Math.max(0, first), rows.size());
            SampledRows sample = new SampledRows(separator, Lists.transform(body, lines::get));
            if (sample.isSplit(column != null)) {
                samples.add(sample);
            }
        }
        int firstLine = first < 0 ? 0 : rows.get(first);
        return samples.stream()
                .sorted(Comparator.<SampledRows, Boolean>comparing(sample -> headerLine(sample, firstLine) < 0)
                        .thenComparing(SampledRows.BY_LIKELIHOOD))
                .flatMap(sample -> Stream.ofNullable(tableOf(sample, firstLine)))
                .findFirst()
                .orElse(null);
    }

    private @Nullable Table tableOf(SampledRows sample, int firstLine) {
        int headerLine = headerLine(sample, firstLine);
        List<String> header = headerLine < 0 ? List.of() : headerCells(headerLine, sample.separator());
        int index = sample.columnOf(header, column);
        if (index < 0) {
            return null;
        }
        if (headerLine >= 0) {
            return csv(sample.separator(), headerLine + 1, header, index, header.size());
        }
        if (column == null && !sample.isTableAt(index)) {
            return null;
        }
        if (sample.separator() == ' ') {
            return index == 0
                    ? new LineTable(maxEntryBytes, LineTable.Cut.AT_SPACE)
                    : new WordTable(index, maxEntryBytes);
        }
        return index == 0 && sample.separator() == '\t' && !lines.get(firstLine).startsWith("\"")
                ? new LineTable(maxEntryBytes, LineTable.Cut.AT_NOTE)
                : csv(sample.separator(), firstLine, header, index, sample.usualWidth());
    }

    /** The last line above the rows that is as wide as they are and holds no address. It may be a comment. */
    private int headerLine(SampledRows sample, int firstLine) {
        int found = -1;
        for (int line = 0; line < firstLine && sample.separator() != ' '; line++) {
            List<String> cells = headerCells(line, sample.separator());
            boolean isHeader = cells.size() == sample.usualWidth()
                    && !cells.get(cells.size() - 1).isEmpty()
                    && cells.stream().noneMatch(cell -> StringUtils.isNumeric(cell) || Addresses.isAddress(cell))
                    // A comment has commas by chance, so it has to look like names.
                    && (rows.contains(line)
                            || Columns.byName(cells, column) >= 0
                            || cells.stream().noneMatch(cell -> cell.contains(" ")));
            found = isHeader ? line : found;
        }
        return found;
    }

    private List<String> headerCells(int line, char separator) {
        return CsvTable.cells(StringUtils.stripStart(lines.get(line), "#"), separator);
    }

    private Table csv(char separator, int bodyLine, List<String> header, int index, int width) {
        LineCursor cursor = new LineCursor(head, head.length, true);
        for (int line = 0; line < bodyLine; line++) {
            cursor.advance();
        }
        return new CsvTable(separator, bodyLine, cursor.rest(), header, index, width);
    }

    private static boolean isAllowHeading(String line) {
        return HEADING.matcher(line).matches() && Label.ofName(line) == Label.ALLOW;
    }

    private static boolean holdsAddress(String line, String separators) {
        String row = SampledRows.withoutComment(line);
        return separators
                .chars()
                .anyMatch(separator ->
                        CsvTable.cells(row, (char) separator).stream().anyMatch(Addresses::isAddress));
    }
}
