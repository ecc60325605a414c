package dev.urlsieve.bench;

import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.LongStream;

/** Adds, takes and finishes batches on each connection. Behind a backlog, only the takes are timed. */
final class QueueSide implements Side {
    private static final int BATCHES_A_PASS = 600;
    private static final int MEASURED_BATCHES = 1_000;

    private final Frontier frontier;
    private final SizedFilters filters;
    private final int connections;
    private final int backlogBatches;
    private String filter;
    private int batchesAdded;

    QueueSide(Frontier frontier, SizedFilters filters, int connections, int backlogBatches) throws IOException {
        this.frontier = frontier;
        this.filters = filters;
        this.connections = connections;
        this.backlogBatches = backlogBatches;
        if (backlogBatches == 0) {
            printMemory();
        }
        begin(backlogBatches);
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        if (backlogBatches == 0 && (long) (batchesAdded + BATCHES_A_PASS) * Frontier.BATCH > filters.expected) {
            close();
            begin(0);
        }
        long[] latencies = new long[BATCHES_A_PASS];
        Pass.Meter meter = new Pass.Meter(frontier.target());
        CyclicBarrier ready = new CyclicBarrier(connections, meter::start);
        long taken = Threads.together(connections, connection -> {
                    Frontier.Crawler crawler = crawler(connection);
                    try (Wire wire = frontier.target().connect(connection)) {
                        ready.await();
                        long count = 0;
                        for (int batch = connection; batch < BATCHES_A_PASS; batch += connections) {
                            crawler.add(wire, batchesAdded + batch);
                            long start = System.nanoTime();
                            count += crawler.take(wire);
                            latencies[batch] = System.nanoTime() - start;
                            crawler.finish(wire);
                        }
                        return count;
                    }
                })
                .stream()
                .mapToLong(count -> count)
                .sum();
        Pass pass = meter.stop(taken, taken, latencies);
        batchesAdded += BATCHES_A_PASS;
        if (taken < 0.99 * BATCHES_A_PASS * Frontier.BATCH) {
            throw new IllegalStateException("Only " + taken + " items were taken");
        }
        frontier.target().awaitQuiet();
        return backlogBatches == 0
                ? Map.of("add, take and done", pass)
                : Map.of(
                        "take",
                        new Pass(taken, taken, LongStream.of(latencies).sum(), pass.cpuNanos(), pass.latencies(), 0));
    }

    @Override
    public void close() throws IOException {
        frontier.dropQueue(filter);
        filters.delete(filter);
    }

    private void printMemory() throws IOException {
        begin(0);
        long empty = frontier.memoryBytes();
        fill(MEASURED_BATCHES);
        System.out.printf(
                "%s: a million waiting items take %.0f MB%n",
                frontier.getClass().getSimpleName(), (frontier.memoryBytes() - empty) / 1e6);
        close();
    }

    private void begin(int batches) throws IOException {
        filter = filters.create();
        batchesAdded = 0;
        fill(batches);
    }

    private void fill(int batches) throws IOException {
        Frontier.Crawler crawler = crawler(0);
        try (Wire wire = frontier.target().connect(0)) {
            for (int left = batches; left > 0; left--) {
                crawler.add(wire, batchesAdded++);
            }
        }
        frontier.target().awaitQuiet();
    }

    private Frontier.Crawler crawler(int connection) {
        return frontier.crawler(filter, Pages.generated(0).page(connection, Frontier.BATCH));
    }
}
