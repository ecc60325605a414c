package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a table that names no url column from a list of URLs with commas or semicolons in them. */
final class UnnamedColumns {
    private static final int MAX_TITLE_ROWS = 3;

    /** URLs of this many sites don't all hold the same number of commas by chance. */
    private static final int CONVINCING_SITES = 5;

    private static final Pattern RULE_SYNTAX =
            Pattern.compile("(?i)^([|!$]|@@|(0|0\\.0\\.0\\.0|127\\.0\\.0\\.1|::1?)\\s)|#[@?$%]*+#|\\s(CNAME|SOA)\\s");
    private static final Pattern COMMENT = Pattern.compile("\\s#.*");
    private static final Pattern ZONE_COMMENT = Pattern.compile(";++(\\s.*|[^;]*+)");
    private static final Pattern URL_WITH_PATH = Pattern.compile("[^/?\\s]++[/?].*");
    private static final Pattern OWN_VALUE = Pattern.compile("(?i)https?://.*|\\d{4}-\\d\\d-\\d\\d([T ].*)?");
    private static final Pattern AFTER_SITE = Pattern.compile("(?<![:/])[/?].*");

    private UnnamedColumns() {}

    /** Takes the file's first rows, one character for each byte. */
    static void refuse(List<String> firstRows) {
        if (firstRows.stream().anyMatch(row -> RULE_SYNTAX.matcher(row).find())) {
            return;
        }
        List<String> rows = firstRows.stream()
                .map(row -> COMMENT.matcher(row).replaceFirst("").trim())
                .filter(row -> !ZONE_COMMENT.matcher(row).matches())
                .toList();
        for (char separator : Lists.charactersOf(CsvHeader.SEPARATORS)) {
            List<String> body = rows.stream()
                    .dropWhile(row -> row.indexOf(separator) < 0 && isTitle(row))
                    .toList();
            if (rows.size() - body.size() <= MAX_TITLE_ROWS && isTable(body, separator)) {
                throw Refusal.invalid("The file is a table with no column named url or domain: '%s'. Add a header row"
                                .formatted(
                                        Refusal.excerpt(new String(body.get(0).getBytes(ISO_8859_1), UTF_8)))
                        + " that names one. If each line is a whole URL, add a first line that says url.");
            }
        }
    }

    private static boolean isTitle(String row) {
        return row.indexOf('.') < 0 || row.indexOf(' ') >= 0;
    }

    private static boolean isTable(List<String> rows, char separator) {
        List<List<String>> table =
                rows.stream().map(row -> CsvHeader.cells(row, separator)).toList();
        long split = table.stream().filter(cells -> cells.size() > 1).count();
        // A few rows may be short, or the rest of a cell that has a line break.
        if (split * 4 < rows.size() * 3L || rows.stream().allMatch(row -> row.indexOf('.') < 0)) {
            return false;
        }
        long beyondDoubt =
                rows.stream().filter(row -> cannotBeOneUrl(row, separator)).count();
        boolean isEven = table.stream().map(List::size).distinct().count() == 1;
        boolean hasHeader = table.get(0).size() > 1 && rows.get(0).indexOf('.') < 0;
        return beyondDoubt * 2 > rows.size()
                || (hasHeader && split == rows.size())
                || (isEven && (beyondDoubt > 0 || sites(rows) >= CONVINCING_SITES));
    }

    private static boolean cannotBeOneUrl(String row, char separator) {
        List<String> cells = CsvHeader.cells(row, separator);
        if (cells.size() < 2) {
            return false;
        }
        return separator == '\t'
                || row.contains(separator + " ")
                || row.contains(separator + "\"")
                || !URL_WITH_PATH.matcher(cells.get(0).replace("://", ".")).matches()
                || (row.indexOf('?') < 0
                        && cells.stream()
                                .skip(1)
                                .anyMatch(cell -> OWN_VALUE.matcher(cell).matches()));
    }

    /** Leaves out URLs with parameters, such as {@code ;jsessionid=1}, which many sites do share. */
    private static long sites(List<String> rows) {
        return rows.stream()
                .filter(row -> row.indexOf('=') < 0)
                .map(row -> AFTER_SITE.matcher(row).replaceFirst(""))
                .distinct()
                .count();
    }
}
