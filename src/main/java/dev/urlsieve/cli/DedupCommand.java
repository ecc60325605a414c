package dev.urlsieve.cli;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "dedup",
        description = "Copy the URLs that are new from standard input to standard output, and mark them as seen")
final class DedupCommand extends FilterCommand {
    private final Skipped skipped = new Skipped();
    private final OutputStream out = Terminal.data();
    private final Executor printer = Executors.newSingleThreadExecutor();
    private CompletableFuture<Void> printing = CompletableFuture.completedFuture(null);

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode stats = service().stats(filter);
        if (isBlacklist(stats)) {
            throw new Failure("'" + filter + "' is a blacklist, and this would block every URL. Name a dedup filter.");
        }
        try {
            // One batch at a time, or a repeat could overtake the first sighting.
            forEachInputBatch(stats, this::add);
        } finally {
            awaitPrinting();
        }
        skipped.summarize();
        return 0;
    }

    /** A batch is printed while the service works on the next. */
    private void add(Lines lines) {
        if (printing.isDone()) {
            awaitPrinting();
        }
        byte[] symbols =
                service().retrying(request("POST", "/add"), add -> service().symbols(add, lines));
        awaitPrinting();
        printing = CompletableFuture.runAsync(() -> printNew(lines, symbols), printer);
    }

    private void awaitPrinting() {
        try {
            printing.join();
        } catch (CompletionException e) {
            throw new Failure("Standard output can't be written ("
                    + Throwables.getRootCause(e).getMessage() + ").");
        }
    }

    private void printNew(Lines lines, byte[] symbols) {
        try {
            for (int line = 0; line < lines.size(); line++) {
                if (symbols[2 * line] == '1') {
                    lines.write(line, out);
                } else if (symbols[2 * line] == '-') {
                    skipped.noteLine(lines, line, () -> "it is not a URL that this filter takes");
                }
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
