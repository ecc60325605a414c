package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;

/** Reads one column of a CSV file. */
final class CsvTable implements Table {
    private static final int MAX_CELL_BYTES = 1 << 19;

    private final CsvHeader header;
    private final int bodyStart;

    /** @param bodyStart the offset of the line below the header */
    CsvTable(CsvHeader header, int bodyStart) {
        this.header = header;
        this.bodyStart = bodyStart;
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        // A title may hold a stray quotation mark, so the parser starts below the header.
        text.skipNBytes(bodyStart);
        Row row = new Row();
        try {
            // One character for each byte, so that bytes that aren't UTF-8 spoil only their own cell.
            CsvHeader.dialect(header.separator())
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

    /** Keeps only the wanted cell, so that a row of any width takes no more memory. */
    private final class Row extends AbstractBaseCsvCallbackHandler<Row> {
        private String value = "";
        private int filledColumns;
        private boolean isNumberedComment;

        @Override
        protected void handleBegin(long startingLine) {
            value = "";
            filledColumns = 0;
            isNumberedComment = false;
        }

        @Override
        protected void handleField(int column, char[] chars, int offset, int length, boolean quoted) {
            if (column == header.column()) {
                value = new String(chars, offset, length).trim();
            }
            for (int at = offset; at < offset + length; at++) {
                if (chars[at] > ' ') {
                    filledColumns = column + 1;
                    return;
                }
            }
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
            return header.line() + getStartingLineNumber();
        }

        void sendTo(EntrySink sink) {
            if (isNumberedComment) {
                skip(sink, "a row that starts with # is a comment; put the cell in quotation marks if it is none");
            } else if (filledColumns > header.columns()) {
                skip(sink, "the row has more cells than the header; quote a cell that holds the separator");
            } else if (value.isEmpty()) {
                if (filledColumns > 0) {
                    skip(sink, "the row's url or domain cell is empty");
                }
            } else if (!FieldName.isAny(value)) {
                sink.entry(line(), value.getBytes(ISO_8859_1));
            }
        }

        private void skip(EntrySink sink, String reason) {
            byte[] text = value.getBytes(ISO_8859_1);
            sink.skip(line(), Text.excerpt(text, 0, text.length), reason);
        }
    }
}
