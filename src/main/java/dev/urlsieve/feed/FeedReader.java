package dev.urlsieve.feed;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Categories;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.feed.container.TextOnly;
import dev.urlsieve.feed.syntax.RuleSyntax;
import dev.urlsieve.feed.table.EntrySink;
import dev.urlsieve.feed.table.Label;
import dev.urlsieve.feed.table.Tables;
import dev.urlsieve.feed.table.Text;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** Reads a blacklist in any of the formats that people publish, once and in constant memory. */
public final class FeedReader implements Feed {
    private final ListFile file;
    private final RuleOptions options;
    private final ImportReport report = new ImportReport();
    private boolean hasBlock;
    private boolean hasAllow;
    private boolean skippedABlock;
    private long scoped;
    private long withOwnScope;
    private boolean joinsSources;
    private boolean trustsExports = true;

    /** With the action allow, every rule is an allow. */
    public FeedReader(ListFile file, RuleOptions options) {
        this.file = file;
        this.options = options;
    }

    /** A caller's own export holds only what was accepted once. A publisher's file needs force, whatever it looks like. */
    public FeedReader fromPublisher() {
        trustsExports = false;
        return this;
    }

    @Override
    public void readInto(RuleSink sink) {
        file.readEach(true, (name, text) -> readList(name, text, new WithAction(sink, Label.ofName(name))));
        if (!hasBlock && !hasAllow) {
            throw report.nothingUsable("rule");
        }
        if (!hasBlock && skippedABlock && options.action() != Action.ALLOW) {
            throw Refusal.invalid("The feed has no usable rule: all of its blocks were skipped, so its exceptions"
                    + " have nothing to act on. To make them an allow list, send action=allow.");
        }
        if (options.scope() != null && scoped == 0) {
            throw Refusal.invalid("scope can't apply to this file, whose rules each have their own. Leave it out.");
        }
        sink.noteSkipped(report.summary());
    }

    /** Allow if the feed is an allow list. */
    public Action action() {
        return hasBlock ? Action.BLOCK : Action.ALLOW;
    }

    public ImportReport report() {
        return report;
    }

    /** Of what may not be as the caller expects. */
    public List<String> warnings() {
        if (joinsSources) {
            return List.of(
                    "The export holds several sources, which are now one, so their exceptions act on each other.");
        }
        return options.scope() == null || withOwnScope == 0
                ? List.of()
                : List.of("scope did not apply to %d lines, whose rules have their own.".formatted(withOwnScope));
    }

    private void readList(String name, InputStream bytes, RuleSink sink) throws IOException {
        report.beginMember(name);
        BufferedInputStream text = new BufferedInputStream(bytes);
        ExportFile export = file.column() == null ? ExportFile.recognize(text) : null;
        if (export != null) {
            export.read(text, new TargetParser(trustsExports || options.force()), sink, report);
            joinsSources |= export.hasSeveralSources();
            return;
        }
        sink.useNote(RuleNote.NONE.in(Categories.ofMember(name)));
        // That is squidGuard's name for a category's regular expressions.
        boolean isExpressions = FilenameUtils.getName(name).endsWith("expressions") || name.endsWith("_expression");
        Scope scope = isExpressions ? Scope.REGEX : options.scope();
        RuleSyntax syntax = new RuleSyntax(options.force(), scope, sink);
        String column = file.column() == null && scope == Scope.REGEX ? Tables.WHOLE_LINE : file.column();
        Tables.read(new TextOnly(text), column, file.maxEntryBytes(), new Entries(syntax));
        syntax.finish();
        skippedABlock |= syntax.skippedABlock();
        scoped += scope == options.scope() ? syntax.scoped() : 0;
        withOwnScope += syntax.withOwnScope() + (scope == options.scope() ? 0 : syntax.scoped());
    }

    /** Joins the table to the syntax, and reports what that skips. */
    private final class Entries implements EntrySink {
        private final RuleSyntax syntax;

        Entries(RuleSyntax syntax) {
            this.syntax = syntax;
        }

        @Override
        public void preview(List<String> firstLines) {
            syntax.preview(firstLines);
        }

        @Override
        public boolean isStatement(String line) {
            return syntax.isStatement(line);
        }

        @Override
        public boolean takeLine(long line, byte[] text, int from, int to) {
            try {
                return to - from <= file.maxEntryBytes() && syntax.readLine(Text.raw(text, from, to));
            } catch (InvalidUrlException e) {
                report.skip(line, () -> Text.excerpt(text, from, to), e.reason());
                return true;
            }
        }

        @Override
        public void entry(long line, byte[] text, int from, int to, Label label) {
            try {
                if (to - from > file.maxEntryBytes()) {
                    throw new InvalidUrlException("the entry is longer than " + file.maxEntryBytes() + " bytes");
                }
                syntax.readEntry(Text.raw(text, from, to), tierOf(label));
            } catch (InvalidUrlException e) {
                report.skip(line, () -> Text.excerpt(text, from, to), e.reason());
            }
        }

        @Override
        public void skip(long line, String text, String reason) {
            report.skip(line, () -> text, reason);
        }

        private Tier tierOf(Label label) throws InvalidUrlException {
            if (label == Label.INACTIVE) {
                throw new InvalidUrlException("the row says not to block");
            }
            if (label == Label.BLOCK && options.action() == Action.ALLOW) {
                throw new InvalidUrlException("the file says to block this, and action is allow");
            }
            return label == Label.ALLOW ? Tier.PASSTHRU : Tier.BLOCK;
        }
    }

    private final class WithAction implements RuleSink {
        private final RuleSink sink;

        /** Of the archive's member, such as whitelist/domains. */
        private final Label label;

        WithAction(RuleSink sink, Label label) {
            this.sink = sink;
            this.label = label;
        }

        @Override
        public void add(Target target, Tier tier) {
            hasBlock |= adjusted(tier).action == Action.BLOCK;
            hasAllow |= adjusted(tier).action == Action.ALLOW;
            sink.add(target, adjusted(tier));
        }

        @Override
        public void cancel(Target target, Tier tier) {
            sink.cancel(target, adjusted(tier));
        }

        @Override
        public void useNote(RuleNote note) {
            sink.useNote(note);
        }

        private Tier adjusted(Tier tier) {
            return options.action() == Action.ALLOW
                    ? Tier.of(Action.ALLOW, options.important() || tier == Tier.IMPORTANT_ALLOW)
                    : label == Label.ALLOW && tier.action == Action.BLOCK ? Tier.PASSTHRU : tier;
        }
    }
}
