package dev.urlsieve.feed;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** Adds a list of any length, one URL a line or as a table, in constant memory. */
public final class UrlListImport {
    private static final int MAX_BATCH_URLS = 16_384;
    private static final int TABLE_BATCH_BYTES = 1 << 20;

    private final Function<UrlBatch, Answers> add;
    private final int maxUrlBytes;
    private final boolean opaqueKeys;

    private final ImportReport report = new ImportReport();
    private final long[] lineOfItem = new long[MAX_BATCH_URLS];
    private long line;

    /** @param opaqueKeys whether spaces and {@code #} can begin a key, and so mark no blank line or comment */
    public UrlListImport(Function<UrlBatch, Answers> add, int maxUrlBytes, boolean opaqueKeys) {
        this.add = add;
        this.maxUrlBytes = maxUrlBytes;
        this.opaqueKeys = opaqueKeys;
    }

    public ImportReport run(InputStream text) {
        try {
            Layout layout = opaqueKeys ? new Layout(text, null) : Layout.of(text);
            Table table = layout.table();
            if (table == null) {
                addLines(layout.text());
            } else {
                TableBatches batches = new TableBatches();
                table.read(layout.text(), batches);
                batches.flush();
            }
            return report;
        } catch (IOException e) {
            throw report.stoppedBy(Uploads.unreadable(e));
        } catch (Refusal refusal) {
            throw report.stoppedBy(refusal);
        }
    }

    private void addLines(InputStream text) throws IOException {
        LineChunks chunks = new LineChunks(text, maxUrlBytes);
        while (chunks.refill()) {
            UrlBatch batch;
            do {
                batch = nextBatch(chunks.buffer(), chunks.lines());
                addAndReport(batch);
            } while (batch.size() == MAX_BATCH_URLS);
        }
    }

    private UrlBatch nextBatch(byte[] text, LineCursor lines) {
        UrlBatch batch = new UrlBatch(text, maxUrlBytes);
        while (batch.size() < MAX_BATCH_URLS && lines.advance()) {
            line++;
            if (holdsItem(text, lines.start(), lines.end())) {
                lineOfItem[batch.size()] = line;
                batch.add(lines.start(), lines.end());
            }
        }
        return batch;
    }

    private boolean holdsItem(byte[] text, int from, int to) {
        if (opaqueKeys) {
            return from < to;
        }
        int at = from;
        while (at < to && (text[at] == ' ' || text[at] == '\t')) {
            at++;
        }
        return at < to && text[at] != '#';
    }

    private void addAndReport(UrlBatch batch) {
        Answers answers = add.apply(batch);
        report.count(answers.yes(), answers.no(), line);
        for (Answers.ItemError error : answers.errors()) {
            report.skip(lineOfItem[error.index()], batch.excerpt(error.index()), error.reason());
        }
    }

    /** Gathers a table's entries into batches. */
    private final class TableBatches implements EntrySink {
        private final byte[] text = new byte[TABLE_BATCH_BYTES + maxUrlBytes + 1];
        private UrlBatch batch = new UrlBatch(text, maxUrlBytes);
        private int length;

        @Override
        public void entry(long entryLine, byte[] utf8) {
            int kept = Math.min(utf8.length, maxUrlBytes + 1);
            System.arraycopy(utf8, 0, text, length, kept);
            line = entryLine;
            lineOfItem[batch.size()] = entryLine;
            batch.add(length, length + kept);
            length += kept;
            if (length > TABLE_BATCH_BYTES || batch.size() == MAX_BATCH_URLS) {
                flush();
            }
        }

        @Override
        public void skip(long skippedLine, String excerpt, String reason) {
            if (report.listsMoreErrors()) {
                // Keeps the listed errors in the file's order.
                flush();
            }
            report.skip(skippedLine, excerpt, reason);
        }

        void flush() {
            if (batch.size() > 0) {
                addAndReport(batch);
                batch = new UrlBatch(text, maxUrlBytes);
                length = 0;
            }
        }
    }
}
