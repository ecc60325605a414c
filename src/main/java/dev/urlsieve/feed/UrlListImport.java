package dev.urlsieve.feed;

import dev.urlsieve.feed.container.TextOnly;
import dev.urlsieve.feed.table.EntrySink;
import dev.urlsieve.feed.table.Label;
import dev.urlsieve.feed.table.Tables;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Adds a file of any length to a seen-set, in constant memory. */
public final class UrlListImport implements EntrySink {
    private static final int MAX_BATCH_URLS = 16_384;
    private static final int BATCH_BYTES = 1 << 20;

    private final ListFile file;
    private final Function<UrlBatch, Answers> add;
    private final ImportReport report = new ImportReport();
    private final long[] lineOfItem = new long[MAX_BATCH_URLS];

    /** What the table has skipped since the last batch. It waits so that errors are listed in the file's order. */
    private final List<ImportReport.LineError> skipped = new ArrayList<>();

    private final byte[] text;
    private UrlBatch batch;
    private int length;
    private long lastLine;

    public UrlListImport(ListFile file, Function<UrlBatch, Answers> add) {
        this.file = file;
        this.add = add;
        text = new byte[BATCH_BYTES + file.maxEntryBytes() + 1];
        batch = new UrlBatch(text, file.maxEntryBytes());
    }

    /** With opaque keys, each line is a key as it stands, whatever bytes it holds. */
    public ImportReport run(boolean opaqueKeys) {
        if (opaqueKeys && file.column() != null && !file.column().equals(Tables.WHOLE_LINE)) {
            throw Refusal.invalid("column can't apply: a filter with normalize: none takes each line whole.");
        }
        try {
            file.readEach(false, (name, list) -> {
                report.beginMember(name);
                if (opaqueKeys) {
                    Tables.readKeys(list, file.maxEntryBytes(), this);
                } else {
                    Tables.read(new TextOnly(list), file.column(), file.maxEntryBytes(), this);
                }
                flush();
            });
            if (report.added() + report.duplicates() == 0) {
                throw report.nothingUsable("URL");
            }
            return report;
        } catch (Refusal refusal) {
            throw report.stoppedBy(refusal);
        }
    }

    @Override
    public void entry(long line, byte[] entry, int from, int to, Label label) {
        int kept = Math.min(to - from, file.maxEntryBytes() + 1);
        System.arraycopy(entry, from, text, length, kept);
        lastLine = line;
        lineOfItem[batch.size()] = line;
        batch.add(length, length + kept);
        length += kept;
        if (length > BATCH_BYTES || batch.size() == MAX_BATCH_URLS) {
            flush();
        }
    }

    @Override
    public void skip(long line, String excerpt, String reason) {
        skipped.add(new ImportReport.LineError("", line, excerpt, reason));
        if (skipped.size() == MAX_BATCH_URLS) {
            flush();
        }
    }

    private void flush() {
        if (batch.size() > 0) {
            Answers answers = add.apply(batch);
            report.count(answers.yes(), answers.no(), lastLine);
            for (Answers.ItemError error : answers.errors()) {
                String excerpt = report.listsMoreErrors() ? batch.excerpt(error.index()) : "";
                skipped.add(new ImportReport.LineError("", lineOfItem[error.index()], excerpt, error.reason()));
            }
        }
        skipped.sort(Comparator.comparingLong(ImportReport.LineError::line));
        skipped.forEach(error -> report.skip(error.line(), error::text, error.reason()));
        skipped.clear();
        batch = new UrlBatch(text, file.maxEntryBytes());
        length = 0;
    }
}
