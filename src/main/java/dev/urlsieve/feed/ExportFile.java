package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.RuleListing;
import dev.urlsieve.feed.container.Uploads;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** Rules as a CSV that reads back as the same rules, and in which a spreadsheet finds no formula. */
public final class ExportFile {
    private static final List<String> HEADER = List.of(
            "pattern",
            "scope",
            "action",
            "important",
            "source",
            "category",
            "reason",
            "expiresAt",
            "createdAt",
            "createdBy");

    /** By these a file is known. A spreadsheet may have dropped or moved the rest. */
    private static final List<String> REQUIRED = HEADER.subList(0, 4);

    private static final String PASSTHRU = "passthru";
    private static final int HEAD_BYTES = 4096;
    private static final int MAX_CELL_BYTES = 1 << 19;

    /** A spreadsheet that expects another separator begins a cell after each of these. */
    private static final String CELL_START = "(?<=^|[;\\t\\r\\n])";

    private static final String FORMULA = "(?=[\\s\"]*+[=+\\-@'\\uFF1D\\uFF0B\\uFF0D\\uFF20])";
    private static final Pattern UNGUARDED = Pattern.compile(CELL_START + FORMULA);
    private static final Pattern GUARD = Pattern.compile(CELL_START + "'" + FORMULA);

    private final char separator;
    private final int headerLine;
    private final List<String> columns;

    /** Whether a space follows each separator, as people type it. */
    private final boolean isPadded;

    private final Set<String> sources = new HashSet<>();

    private ExportFile(char separator, int headerLine, List<String> columns, boolean isPadded) {
        this.isPadded = isPadded;
        this.separator = separator;
        this.headerLine = headerLine;
        this.columns = columns;
    }

    /** It leaves the stream open. */
    public static void write(RuleListing rules, OutputStream out) throws IOException {
        // Without the mark, Excel takes UTF-8 for the system's code page.
        out.write(ByteOrderMark.UTF_8.getBytes());
        CsvWriter csv = CsvWriter.builder().build(out).writeRecord(HEADER);
        rules.forEach((rule, tier) -> csv.writeRecord(Stream.of(
                        rule.pattern(),
                        rule.scope(),
                        tier == Tier.PASSTHRU ? PASSTHRU : rule.action(),
                        rule.important(),
                        rule.source(),
                        rule.category(),
                        rule.reason(),
                        rule.expiresAt(),
                        rule.createdAt(),
                        rule.createdBy())
                .map(value -> UNGUARDED.matcher(Objects.toString(value, "")).replaceAll("'"))
                .toList()));
        csv.flush();
    }

    /** Null unless the text begins as an export does. It is left unread. */
    static @Nullable ExportFile recognize(BufferedInputStream text) throws IOException {
        text.mark(HEAD_BYTES);
        List<String> lines =
                new String(text.readNBytes(HEAD_BYTES), ISO_8859_1).lines().toList();
        text.reset();
        for (int line = 0; line < lines.size(); line++) {
            for (char separator : ",;\t|".toCharArray()) {
                List<String> names =
                        Lists.transform(Splitter.on(separator).splitToList(lines.get(line)), ExportFile::columnKey);
                if (names.containsAll(REQUIRED)) {
                    return new ExportFile(
                            separator, line, List.copyOf(names), lines.get(line).contains(separator + " "));
                }
            }
        }
        return null;
    }

    void read(InputStream text, TargetParser targets, RuleSink sink, ImportReport report) {
        try {
            CsvReader<CsvRecord> rows = CsvReader.builder()
                    .fieldSeparator(separator)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .trimWhitespacesAroundQuotes(isPadded)
                    .allowUnclosedQuote(false)
                    .maxBufferSize(MAX_CELL_BYTES)
                    .ofCsvRecord(new InputStreamReader(text, UTF_8));
            for (CsvRecord row : rows) {
                if (row.getStartingLineNumber() > headerLine + 1
                        && !String.join("", row.getFields()).isBlank()) {
                    readRow(row, targets, sink, report);
                }
            }
        } catch (CsvParseException | UncheckedIOException e) {
            throw Throwables.getRootCause(e) instanceof Refusal refusal
                    ? refusal
                    : e instanceof UncheckedIOException failure
                            ? Uploads.unreadable(requireNonNull(failure.getCause()))
                            : Refusal.invalid(
                                    "The CSV is cut off or malformed: it has an open or stray quotation mark.");
        }
    }

    boolean hasSeveralSources() {
        return sources.size() > 1;
    }

    private void readRow(CsvRecord row, TargetParser targets, RuleSink sink, ImportReport report) {
        byte[] pattern = cell(row, "pattern").getBytes(UTF_8);
        try {
            RuleOptions options = optionsOf(row);
            Target target = targets.parse(pattern, 0, pattern.length, options.scope());
            Tier tier = tierOf(row);
            // A note with an author marks the rule as exported. Whoever imports it becomes the author.
            sink.useNote(options.by("export").note(RuleNote.NONE.until(expiryOf(row)), 0));
            sink.add(target, tier);
            if (!hasSeveralSources()) {
                sources.add(cell(row, "source"));
            }
        } catch (InvalidUrlException e) {
            report.skip(row.getStartingLineNumber(), () -> Refusal.excerpt(cell(row, "pattern")), e.reason());
        }
    }

    private RuleOptions optionsOf(CsvRecord row) throws InvalidUrlException {
        try {
            return RuleOptions.of(Map.of(
                    "scope",
                    cell(row, "scope").strip(),
                    "category",
                    cell(row, "category").strip(),
                    "reason",
                    cell(row, "reason")));
        } catch (Refusal refusal) {
            // The refusal quotes the cell, and a source's list of errors must hold none of its text.
            throw new InvalidUrlException("the row's scope, category or reason is not one that a rule can have");
        }
    }

    private Tier tierOf(CsvRecord row) throws InvalidUrlException {
        String important = cell(row, "important").strip();
        if (!important.matches("(?i)|true|false")) {
            throw new InvalidUrlException("important must be true or false");
        }
        return switch (Ascii.toLowerCase(cell(row, "action").strip())) {
            case "block" -> Tier.of(Action.BLOCK, Boolean.parseBoolean(important));
            case "allow" -> Tier.of(Action.ALLOW, Boolean.parseBoolean(important));
            case PASSTHRU -> Tier.PASSTHRU;
            default -> throw new InvalidUrlException("action must be block, allow or " + PASSTHRU);
        };
    }

    private long expiryOf(CsvRecord row) throws InvalidUrlException {
        String text = Ascii.toUpperCase(cell(row, "expiresAt").strip());
        try {
            long expiry = text.isEmpty() ? RuleNote.NEVER : Instant.parse(text).toEpochMilli();
            if (expiry <= System.currentTimeMillis()) {
                throw new InvalidUrlException("the rule has expired");
            }
            return expiry;
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new InvalidUrlException("expiresAt must be a time such as 2030-01-31T12:00:00Z");
        }
    }

    private String cell(CsvRecord row, String column) {
        int index = columns.indexOf(Ascii.toLowerCase(column));
        String cell = index < 0 || index >= row.getFieldCount() ? "" : row.getField(index);
        return GUARD.matcher(isPadded ? cell.strip() : cell).replaceAll("");
    }

    /** "Expires at" is expiresAt. */
    private static String columnKey(String name) {
        return CharMatcher.anyOf(" \"_-").removeFrom(Ascii.toLowerCase(name));
    }
}
