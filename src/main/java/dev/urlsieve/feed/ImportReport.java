package dev.urlsieve.feed;

import dev.urlsieve.filter.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What became of a file's lines. */
public final class ImportReport {
    private static final int MAX_ERRORS = 100;

    public record LineError(long line, String text, String reason) {}

    private final List<LineError> errors = new ArrayList<>();
    private long added;
    private long duplicates;
    private long skipped;
    private long linesDone;

    void count(long newlyAdded, long newDuplicates, long throughLine) {
        added += newlyAdded;
        duplicates += newDuplicates;
        linesDone = throughLine;
    }

    void skip(long line, String text, String reason) {
        skipped++;
        if (listsMoreErrors()) {
            errors.add(new LineError(line, text, reason));
        }
    }

    boolean listsMoreErrors() {
        return errors.size() < MAX_ERRORS;
    }

    /** An import keeps what it has added, so one that stops says how far it got. */
    Refusal stoppedBy(Refusal refusal) {
        return refusal.after(
                "The first %d lines were imported.".formatted(linesDone),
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

    public List<LineError> errors() {
        return errors;
    }
}
