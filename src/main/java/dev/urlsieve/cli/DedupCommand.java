package dev.urlsieve.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "dedup",
        description = "Copy the URLs that are new from standard input to standard output, and mark them as seen")
final class DedupCommand extends FilterCommand {
    /** @param unwritten the lines that are marked as seen, and that the output hasn't taken */
    private record Batch(Lines lines, BitSet unwritten) {}

    private final Skipped skipped = new Skipped();
    private final LineOutput out = new LineOutput();
    private final Executor printer = Executors.newSingleThreadExecutor();
    private final List<Batch> batches = new ArrayList<>();
    private CompletableFuture<Void> printing = CompletableFuture.completedFuture(null);
    private volatile boolean isSignalled;

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode stats = service().stats(filter);
        if (isBlacklist(stats)) {
            throw new Failure("'" + filter + "' is a blacklist, and this would block every URL. Name a dedup filter.");
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        try {
            // One batch at a time, or a repeat could overtake the first sighting.
            forEachInputBatch(stats, this::add);
            awaitPrinting();
        } finally {
            giveBack();
        }
        skipped.summarize();
        return 0;
    }

    /** A batch is printed while the service works on the next. */
    private synchronized void add(Lines lines) {
        if (isSignalled || printing.isDone()) {
            awaitPrinting();
        }
        byte[] symbols =
                service().retrying(request("POST", "/add"), add -> service().symbols(add, lines));
        Batch batch = new Batch(lines, new BitSet());
        for (int line = 0; line < lines.size(); line++) {
            if (symbols[2 * line] == '1') {
                batch.unwritten.set(line);
            } else if (symbols[2 * line] == '-') {
                skipped.noteLine(lines, line, () -> "it is not a URL that this filter takes");
            }
        }
        batches.add(batch);
        awaitPrinting();
        printing = CompletableFuture.runAsync(() -> out.write(lines, batch.unwritten), printer);
    }

    private synchronized void awaitPrinting() {
        printing.join();
        batches.removeIf(batch -> batch.unwritten.isEmpty());
        IOException failure = out.failure();
        if (isSignalled) {
            throw new Failure("Stopped by a signal.");
        }
        if (failure != null) {
            throw new Failure("Standard output can't be written (" + failure.getMessage() + ").");
        }
    }

    private void stop() {
        isSignalled = true;
        out.close();
        giveBack();
    }

    private synchronized void giveBack() {
        printing.join();
        long left = batches.stream()
                .mapToLong(batch -> batch.unwritten.cardinality())
                .sum();
        if (left == 0) {
            return;
        }
        try {
            for (Batch batch : batches) {
                Lines unwritten = batch.lines.only(batch.unwritten);
                if (unwritten.size() > 0) {
                    service()
                            .retrying(
                                    request("POST", "/remove"),
                                    remove -> service().symbols(remove, unwritten));
                    batch.unwritten.clear();
                }
            }
            Terminal.warn("Gave back " + left + " URLs that were not written. They are new again.");
        } catch (Failure failure) {
            Terminal.warn("Up to " + left + " URLs that were not written stay seen. " + failure.getMessage());
        }
        batches.clear();
    }
}
