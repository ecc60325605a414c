package dev.urlsieve.bench;

import com.google.common.io.Closer;
import dev.urlsieve.testing.Threads;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;

/** Sends batches on several connections, each waiting for its reply before it sends the next. */
record Load(int connections, int batchSize, Pages pages) {
    /** More connections than this take turns on one thread, since a thread each would starve the server of CPU. */
    private static final int MOST_THREADS = 4;

    Load(int connections, int batchSize) {
        this(connections, batchSize, Pages.generated(0));
    }

    Pass run(Target target, String filter, Work work, int firstBatch, int batches) throws Exception {
        return run(target, filter, work, firstBatch, batches, batches);
    }

    /** Begins again after {@code distinct} batches, which must be a multiple of the connections. */
    Pass run(Target target, String filter, Work work, int firstBatch, int batches, int distinct) throws Exception {
        long[] latencies = new long[batches];
        int threads = connections <= MOST_THREADS ? connections : 1;
        Pass.Meter meter = new Pass.Meter(target);
        CyclicBarrier ready = new CyclicBarrier(threads, meter::start);
        List<Long> yesCounts = Threads.together(threads, thread -> {
            try (Closer closer = Closer.create()) {
                Caller[] callers = new Caller[connections];
                for (int connection = thread; connection < connections; connection += threads) {
                    callers[connection] = new Caller(
                            closer.register(target.connect(connection)), requests(target, filter, work, connection));
                }
                ready.await();
                long yes = 0;
                for (int batch = thread; batch < batches + connections; batch += threads) {
                    Caller caller = callers[batch % connections];
                    int before = batch - connections;
                    if (before >= 0) {
                        yes += target.readYesCount(caller.wire, batchSize);
                        latencies[before] += System.nanoTime();
                    }
                    if (batch < batches) {
                        ByteBuffer request = caller.requests
                                .get(pageOf(batch % distinct))
                                .forBatch(work.batchNumber(firstBatch + batch % distinct));
                        latencies[batch] = -System.nanoTime();
                        caller.wire.send(request);
                    }
                }
                return yes;
            }
        });
        return meter.stop(yesCounts.stream().mapToLong(it -> it).sum(), (long) batches * batchSize, latencies);
    }

    /** The URLs of one batch of a pass that begins at batch 0, a line each. */
    ByteBuffer lines(int batch) {
        return new StampedRequest(String.join("\n", page(batch % connections, pageOf(batch))) + "\n").forBatch(batch);
    }

    private List<StampedRequest> requests(Target target, String filter, Work work, int connection) {
        return IntStream.range(0, pages.perConnection())
                .mapToObj(page -> new StampedRequest(target.request(filter, work, page(connection, page))))
                .toList();
    }

    private int pageOf(int batch) {
        return batch / connections % pages.perConnection();
    }

    private List<String> page(int connection, int page) {
        return pages.page(connection * pages.perConnection() + page, batchSize);
    }

    private record Caller(Wire wire, List<StampedRequest> requests) {}
}
