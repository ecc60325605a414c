package dev.urlsieve.feed;

import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.Feed;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.blacklist.Target;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a blacklist in any of the formats that people publish, once and in constant memory. */
public final class FeedReader implements Feed {
    private final InputStream utf8Text;
    private final int maxLineBytes;
    private final EntryParser entries;
    private final ImportReport report = new ImportReport();

    /**
     * @param force whether a rule may cover a whole registry suffix
     * @param scope replaces the default scope of plain entries and of a table's values
     */
    public FeedReader(InputStream utf8Text, int maxLineBytes, boolean force, @Nullable Scope scope) {
        this.utf8Text = utf8Text;
        this.maxLineBytes = maxLineBytes;
        entries = new EntryParser(force, scope);
    }

    @Override
    public void readInto(RuleSink sink) {
        WatchedSink rules = new WatchedSink(sink);
        try {
            Layout layout = Layout.of(utf8Text);
            Table table = layout.table();
            if (table == null) {
                readLines(layout.text(), rules);
            } else {
                table.read(layout.text(), new TableRules(rules));
            }
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
        if (!rules.hasRule) {
            throw noUsableRule();
        }
    }

    public long skipped() {
        return report.skipped();
    }

    /** The first hundred skipped lines. */
    public List<ImportReport.LineError> errors() {
        return report.errors();
    }

    private void readLines(InputStream text, RuleSink sink) throws IOException {
        RuleLines rules = new RuleLines(entries, sink, maxLineBytes);
        LineChunks chunks = new LineChunks(text, maxLineBytes);
        long line = 0;
        while (chunks.refill()) {
            LineCursor lines = chunks.lines();
            while (lines.advance()) {
                line++;
                try {
                    rules.read(chunks.buffer(), lines.start(), lines.end());
                } catch (InvalidUrlException e) {
                    report.skip(line, Text.excerpt(chunks.buffer(), lines.start(), lines.end()), e.reason());
                }
            }
        }
        rules.finish();
    }

    private Refusal noUsableRule() {
        if (errors().isEmpty()) {
            return Refusal.invalid("The feed has no usable rule: it is empty, or holds only comments and headers.");
        }
        ImportReport.LineError first = errors().get(0);
        return Refusal.invalid("The feed has no usable rule. Of %d skipped, the first is line %d ('%s'): %s."
                .formatted(skipped(), first.line(), first.text(), first.reason()));
    }

    private final class TableRules implements EntrySink {
        private final RuleSink sink;

        TableRules(RuleSink sink) {
            this.sink = sink;
        }

        @Override
        public void entry(long line, byte[] utf8) {
            try {
                if (utf8.length > maxLineBytes) {
                    throw new InvalidUrlException("the entry is longer than " + maxLineBytes + " bytes");
                }
                sink.add(entries.plain(utf8, 0, utf8.length), Action.BLOCK, false);
            } catch (InvalidUrlException e) {
                skip(line, Text.excerpt(utf8, 0, utf8.length), e.reason());
            }
        }

        @Override
        public void skip(long line, String text, String reason) {
            report.skip(line, text, reason);
        }
    }

    private static final class WatchedSink implements RuleSink {
        private final RuleSink sink;
        private boolean hasRule;

        WatchedSink(RuleSink sink) {
            this.sink = sink;
        }

        @Override
        public void add(Target target, Action action, boolean important) {
            hasRule = true;
            sink.add(target, action, important);
        }

        @Override
        public void cancel(Target target, Action action, boolean important) {
            sink.cancel(target, action, important);
        }
    }
}
