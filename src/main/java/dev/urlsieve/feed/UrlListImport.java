package dev.urlsieve.feed;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** Adds a list of any length, one URL a line, in constant memory. */
public final class UrlListImport {
    private static final int MAX_BATCH_URLS = 16_384;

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
        LineChunks chunks = new LineChunks(text, maxUrlBytes);
        try {
            while (chunks.refill()) {
                UrlBatch batch;
                do {
                    batch = nextBatch(chunks.buffer(), chunks.lines());
                    addAndReport(batch);
                } while (batch.size() == MAX_BATCH_URLS);
            }
            return report;
        } catch (IOException e) {
            throw report.stoppedBy(Uploads.unreadable(e));
        } catch (Refusal refusal) {
            throw report.stoppedBy(refusal);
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
}
