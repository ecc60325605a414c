package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads one column of a CSV file.
 *
 * @param linesAbove the titles and the header, which the parser never sees, as a title may hold a stray quotation mark
 * @param header empty if there is none
 * @param width the cells in a row
 */
record CsvTable(char separator, int linesAbove, int bytesAbove, List<String> header, int column, int width)
        implements Table {
    /** For a table of one column, whose URLs may hold commas that nobody quoted. */
    static final char NO_SEPARATOR = '\u001F';

    private static final int MAX_CELL_BYTES = 1 << 19;

    /** Empty if the line is no CSV. */
    static List<String> cells(String line, char separator) {
        if (line.indexOf('"') < 0) {
            return Splitter.on(separator).trimResults(CharMatcher.anyOf(" \t")).splitToList(line);
        }
        try {
            return dialect(separator).allowUnclosedQuote(true).ofCsvRecord(line).stream()
                    .flatMap(row -> row.getFields().stream())
                    .map(String::trim)
                    .toList();
        } catch (CsvParseException notCsv) {
            return List.of();
        }
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        text.skipNBytes(bytesAbove);
        Row row = new Row();
        try {
            // One character for each byte, so that bytes that aren't UTF-8 spoil only their own cell.
            dialect(separator)
                    .commentStrategy(CommentStrategy.READ)
                    .allowUnclosedQuote(false)
                    .maxBufferSize(MAX_CELL_BYTES)
                    .build(row, new InputStreamReader(text, ISO_8859_1))
                    .forEach(read -> read.sendTo(sink));
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        } catch (CsvParseException e) {
            if (Throwables.getRootCause(e) instanceof Refusal refusal) {
                throw refusal;
            }
            throw Refusal.invalid(("The CSV is cut off or malformed: the row at line %d has an open or stray quotation"
                            + " mark, or a cell of over %d bytes.")
                    .formatted(row.line(), MAX_CELL_BYTES));
        }
    }

    private static CsvReader.CsvReaderBuilder dialect(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    private String nameOf(int index) {
        return index < header.size() ? StringUtils.stripStart(header.get(index), "# ") : "";
    }

    /** Keeps only the wanted cell, so that a row of any width takes no more memory. */
    private final class Row extends AbstractBaseCsvCallbackHandler<Row> {
        private final Label columnLabel = Label.ofName(nameOf(column));
        private String value = "";
        private Label label = columnLabel;
        private int filledColumns;
        private boolean isNumberedComment;

        @Override
        protected void handleBegin(long startingLine) {
            value = "";
            label = columnLabel;
            filledColumns = 0;
            isNumberedComment = false;
        }

        @Override
        protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
            boolean isRead = index == column || length <= Label.MAX_VALUE_CHARS;
            String cell = isRead ? new String(chars, offset, length).trim() : "";
            if (index == column) {
                value = cell;
            } else if (!cell.isEmpty()) {
                label = label.or(Label.ofCell(nameOf(index), cell));
            }
            filledColumns = isRead && cell.isEmpty() ? filledColumns : index + 1;
        }

        @Override
        protected void handleComment(char[] chars, int offset, int length) {
            // It may as well be a row that begins with a ticket number, and that must not vanish unreported.
            isNumberedComment = length > 0 && Character.isDigit(chars[offset]);
            value = isNumberedComment ? "#" + new String(chars, offset, length) : "";
        }

        @Override
        protected Row buildRecord() {
            return this;
        }

        long line() {
            return linesAbove + getStartingLineNumber();
        }

        void sendTo(EntrySink sink) {
            // With no header rows may differ in width, and a cell too many matters only if a URL was cut there.
            boolean isTooWide =
                    filledColumns > width && (!header.isEmpty() || (separator != '\t' && value.contains("/")));
            if (isNumberedComment) {
                skip(sink, "a row that starts with # is a comment; put the cell in quotation marks if it is none");
            } else if (isTooWide) {
                skip(sink, "the row has more cells than the others; quote a cell that holds the separator");
            } else if (value.isEmpty()) {
                if (filledColumns > 0) {
                    skip(sink, "the row has no entry in the column that is read");
                }
            } else if (!Columns.isNamed(value, nameOf(column))) {
                sink.entry(line(), value.getBytes(ISO_8859_1), 0, value.length(), label);
            }
        }

        private void skip(EntrySink sink, String reason) {
            sink.skip(line(), Text.excerpt(value), reason);
        }
    }
}
