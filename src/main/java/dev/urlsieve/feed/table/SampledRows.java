package dev.urlsieve.feed.table;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multisets;
import dev.urlsieve.filter.Refusal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A text's first rows as one separator would part them. */
final class SampledRows {
    /** The separator that a URL is least likely to hold, and of those the one that comes first. */
    static final Comparator<SampledRows> BY_LIKELIHOOD = Comparator.<SampledRows, Boolean>comparing(
                    it -> it.separator != '\t')
            .thenComparingInt(it -> it.texts.get(0).indexOf(it.separator) & Integer.MAX_VALUE);

    private static final Pattern COMMENT = Pattern.compile("\\s(?:" + LineTable.COMMENT + ")");
    private static final Pattern SPACED_RANGE = Pattern.compile("[\\p{XDigit}.:]++ ++- ++[\\p{XDigit}.:]++");

    /** A parameter such as ;jsessionid=1. */
    private static final Pattern IN_PATH = Pattern.compile("[^\\s;]*+(;[\\w.-]++=[^\\s;]*+)++");

    private static final Pattern ENDS_LIKE_A_FILE = Pattern.compile("\\.[a-zA-Z]\\w{1,4}$|/$");
    private static final Pattern NO_PART_OF_URL =
            Pattern.compile("|" + LineTable.STATUS + "|\\d{4}-\\d\\d-\\d\\d([T ].*)?");
    private static final Pattern WITH_PATH = Pattern.compile("[^/?]++(://[^/?]++)?[/?].*");

    /** Prose has spaces too, so it takes this many rows to show a column in the middle of it. */
    private static final int CONVINCING_ROWS = 3;

    private static final Map<Character, String> SEPARATOR_NAMES =
            Map.of(',', "commas", ';', "semicolons", '|', "bars", ' ', "spaces");

    private final char separator;
    private final List<String> texts;
    private final List<List<String>> rows;

    SampledRows(char separator, List<String> lines) {
        this.separator = separator;
        texts = lines.stream().map(SampledRows::withoutComment).toList();
        rows = texts.stream().map(this::cells).toList();
    }

    static String withoutComment(String line) {
        Matcher comment = COMMENT.matcher(line);
        return StringUtils.strip(
                comment.find(line.lastIndexOf('"') + 1) ? line.substring(0, comment.start()) : line, " ");
    }

    char separator() {
        return separator;
    }

    /** A few rows may be short, or the rest of a cell that has a line break. */
    boolean isSplit(boolean isAskedFor) {
        long split = rows.stream().filter(cells -> cells.size() > 1).count();
        return split > 0 && split * 4 >= rows.size() * (isAskedFor ? 2L : 3L);
    }

    int usualWidth() {
        return Multisets.copyHighestCountFirst(HashMultiset.create(Lists.transform(rows, List::size)))
                .iterator()
                .next();
    }

    /** The position of the column that was asked for, or else of the one with the entries, or -1. */
    int columnOf(List<String> header, @Nullable String wanted) {
        int width = Math.max(header.size(), usualWidth());
        List<String> names = IntStream.range(0, width)
                .mapToObj(i -> i < header.size()
                                && header.indexOf(header.get(i)) == i
                                && !header.get(i).isEmpty()
                        ? header.get(i)
                        : String.valueOf(i + 1))
                .toList();
        int number = NumberUtils.toInt(wanted);
        int index = number >= 1 && number <= width ? number - 1 : Columns.byName(header, wanted);
        if (index < 0 && wanted != null) {
            throw Columns.missing(wanted, names);
        }
        if (index >= 0 && wanted == null) {
            Columns.refuseHostsBesidePaths(header.get(index), header);
        }
        if (index >= 0 || (separator == ' ' && !isEven() && !isPlainlyTableAt(0))) {
            return index;
        }
        Map<String, List<String>> columns = new LinkedHashMap<>();
        IntStream.range(0, width).forEach(i -> columns.put(names.get(i), values(i)));
        String chosen = Columns.byValues(columns);
        return chosen == null ? -1 : names.indexOf(chosen);
    }

    /** For rows with no header. It refuses those that could as well be whole URLs. */
    boolean isTableAt(int index) {
        if (separator == ' ' && index > 0) {
            return rows.size() >= CONVINCING_ROWS && values(index).stream().allMatch(Addresses::isUrl);
        }
        // "a.example is down" is no row.
        if (separator == ' ' && rows.size() < CONVINCING_ROWS && usualWidth() > 2 && !isPlainlyTableAt(0)) {
            return false;
        }
        boolean mayBeCutShort = index == 0 || !isEven();
        if (separator == '\t'
                || !mayBeCutShort
                || isPlainlyTableAt(index)
                || values(index).stream().filter(WITH_PATH.asMatchPredicate()).count() * 2 < rows.size()) {
            return true;
        }
        throw Refusal.invalid(("Most lines hold %s that could part columns or be part of the URLs. Send column=%d to"
                        + " take that column, or column=line to take each line whole.")
                .formatted(SEPARATOR_NAMES.get(separator), index + 1));
    }

    /** Whether most rows go on after that cell in a way that no URL would. */
    private boolean isPlainlyTableAt(int index) {
        long plain = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).size() > index + 1)
                .filter(row ->
                        NO_PART_OF_URL.matcher(rows.get(row).get(index + 1)).matches()
                                || (separator == ' '
                                        ? LineTable.NOTE
                                                .matcher(rows.get(row).get(index + 1))
                                                .lookingAt()
                                        : StringUtils.containsAny(
                                                texts.get(row), separator + " ", separator + "\"", "\"" + separator)))
                .count();
        return plain * 4 >= rows.size() * 3L;
    }

    private boolean isEven() {
        return rows.stream().map(List::size).distinct().count() == 1;
    }

    private List<String> values(int index) {
        return rows.stream()
                .filter(cells -> cells.size() > index)
                .map(cells -> cells.get(index))
                .toList();
    }

    private List<String> cells(String text) {
        if (separator == ' ') {
            boolean isOneUrl = Addresses.isUrl(text)
                    && ENDS_LIKE_A_FILE.matcher(text).find()
                    && !Addresses.isUrl(StringUtils.substringAfterLast(text, ' '));
            return isOneUrl || SPACED_RANGE.matcher(text).matches() ? List.of(text) : List.of(StringUtils.split(text));
        }
        return separator == ';' && IN_PATH.matcher(text).matches() ? List.of(text) : CsvTable.cells(text, separator);
    }
}
