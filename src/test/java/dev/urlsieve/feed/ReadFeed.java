package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.blacklist.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A feed's outcome, with rules written as in "cancel allow important domain example.com". */
record ReadFeed(List<String> rules, long skipped, List<ImportReport.LineError> errors) {
    static ReadFeed of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static ReadFeed of(byte[] file) {
        return of(new ByteArrayInputStream(file), false, null);
    }

    static ReadFeed of(InputStream file, boolean force, @Nullable Scope scope) {
        List<String> rules = new ArrayList<>();
        try {
            FeedReader reader = new FeedReader(TextStreams.open(file, UTF_8), 8192, force, scope);
            reader.readInto(new RuleSink() {
                @Override
                public void add(Target target, Action action, boolean important) {
                    rules.add(describe(target, action, important));
                }

                @Override
                public void cancel(Target target, Action action, boolean important) {
                    rules.add("cancel " + describe(target, action, important));
                }
            });
            return new ReadFeed(rules, reader.skipped(), reader.errors());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Integer> skippedLines() {
        return errors.stream().map(error -> (int) error.line()).toList();
    }

    private static String describe(Target target, Action action, boolean important) {
        return (action == Action.ALLOW ? "allow " : "") + (important ? "important " : "") + target.scope() + " "
                + target.pattern();
    }
}
