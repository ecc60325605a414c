package dev.urlsieve.feed;

import com.google.common.collect.Lists;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The row of a CSV file that names a column url or domain.
 *
 * @param line counted from 1
 * @param column counted from 0
 */
record CsvHeader(int line, char separator, int column, int columns) {
    static final String SEPARATORS = ",;\t";

    /** For a table of one column, whose URLs may hold commas that nobody quoted. */
    private static final char NO_SEPARATOR = '\u001F';

    private static final int MAX_TITLE_ROWS = 20;
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([,;|\\t])\"?\\s*+");
    private static final Pattern RULE = Pattern.compile("\\|\\||@@|(0\\.0\\.0\\.0|127\\.0\\.0\\.1)\\s");
    private static final Pattern ENTRY = Pattern.compile("(?i)[a-z]++://.*+|[\\w*-]*+\\.[\\w.-]++([/?]\\S*+)?");

    /** Looks past titles and comments, but not past a line that is an entry by itself. */
    static @Nullable CsvHeader find(List<String> lines) {
        String separators = SEPARATORS;
        CsvHeader commented = null;
        int titles = 0;
        for (int i = 0; i < lines.size() && titles <= MAX_TITLE_ROWS; i++) {
            String line = lines.get(i);
            Matcher hint = EXCEL_HINT.matcher(line);
            if (hint.matches()) {
                separators = hint.group(1);
            } else if (line.startsWith("#")) {
                CsvHeader header = in(line.substring(1), i + 1, separators);
                commented = header != null && header.columns > 1 ? header : commented;
            } else if (!line.isBlank() && !line.startsWith("!") && !line.startsWith("; ")) {
                if (RULE.matcher(line).lookingAt()) {
                    return null;
                }
                CsvHeader header = in(line, i + 1, separators);
                if (header != null) {
                    return header;
                }
                // A comment can mention "url" by chance, so the first row has to bear it out.
                if (commented != null && cells(line, commented.separator).size() == commented.columns) {
                    return commented;
                }
                if (ENTRY.matcher(line.trim()).matches()) {
                    return null;
                }
                titles++;
            }
        }
        return null;
    }

    static CsvReader.CsvReaderBuilder dialect(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    /** Empty if the line is no CSV. */
    static List<String> cells(String line, char separator) {
        try {
            return dialect(separator).allowUnclosedQuote(true).ofCsvRecord(line).stream()
                    .flatMap(row -> row.getFields().stream())
                    .map(String::trim)
                    .toList();
        } catch (CsvParseException notCsv) {
            return List.of();
        }
    }

    private static @Nullable CsvHeader in(String line, int number, String separators) {
        if (line.contains("://") || ENTRY.matcher(line.trim()).matches()) {
            return null;
        }
        for (FieldName name : FieldName.values()) {
            for (char separator : Lists.charactersOf(separators)) {
                List<String> cells = cells(line, separator);
                int column = name.indexIn(cells);
                if (column >= 0 && cells.size() > 1) {
                    return new CsvHeader(number, separator, column, cells.size());
                }
            }
            if (name.indexIn(cells(line, NO_SEPARATOR)) == 0) {
                return new CsvHeader(number, NO_SEPARATOR, 0, 1);
            }
        }
        return null;
    }
}
