package dev.urlsieve.engine;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.urlsieve.feed.ImportReport;
import java.util.List;

/** What became of a file's entries. */
public record ImportResult(
        long added,
        long duplicates,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) long updated,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) long overridden,
        long skipped,
        List<ImportReport.LineError> errors,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {}
