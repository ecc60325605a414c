package dev.urlsieve.feed;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.filter.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What became of a file's lines. */
public final class ImportReport {
    private static final int MAX_ERRORS = 100;

    /** A skipped line. Its member is the file in an archive, and is empty outside one. */
    public record LineError(
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String member, long line, String text, String reason) {}

    private final List<LineError> errors = new ArrayList<>();
    private final Map<String, SkippedLines.Reason> reasons = new LinkedHashMap<>();
    private String member = "";
    private long added;
    private long duplicates;
    private long skipped;
    private long linesDone;

    void beginMember(String name) {
        member = name;
    }

    void count(long newlyAdded, long newDuplicates, long throughLine) {
        added += newlyAdded;
        duplicates += newDuplicates;
        linesDone = throughLine;
    }

    void skip(long line, Supplier<String> text, String reason) {
        skipped++;
        if (listsMoreErrors()) {
            errors.add(new LineError(member, line, text.get(), reason));
        }
        if (reasons.size() < SkippedLines.MAX_REASONS || reasons.containsKey(reason)) {
            reasons.merge(
                    reason,
                    new SkippedLines.Reason(line, reason, 1),
                    (first, next) -> new SkippedLines.Reason(first.line(), reason, first.count() + 1));
        }
    }

    boolean listsMoreErrors() {
        return errors.size() < MAX_ERRORS;
    }

    SkippedLines summary() {
        return new SkippedLines(skipped, List.copyOf(reasons.values()));
    }

    /** The file's own text comes last, so that a subscription can leave it out. */
    Refusal nothingUsable(String what) {
        if (errors.isEmpty()) {
            return Refusal.invalid(
                    "The file has no usable %s: it is empty, or holds only comments and headers.".formatted(what));
        }
        LineError first = errors.get(0);
        return Refusal.invalid("The file has no usable %s. Of %d skipped, the first is line %d: %s ('%s')."
                .formatted(what, skipped, first.line(), first.reason(), first.text()));
    }

    /** An import keeps what it has added, so one that stops says how far it got. */
    Refusal stoppedBy(Refusal refusal) {
        return refusal.after(
                added + duplicates == 0
                        ? "Nothing was imported."
                        : "The first %d lines were imported.".formatted(linesDone),
                Map.of("lines", linesDone, "added", added, "duplicates", duplicates, "skipped", skipped));
    }

    public long added() {
        return added;
    }

    public long duplicates() {
        return duplicates;
    }

    public long skipped() {
        return skipped;
    }

    /** The first hundred skipped lines. */
    public List<LineError> errors() {
        return errors;
    }
}
