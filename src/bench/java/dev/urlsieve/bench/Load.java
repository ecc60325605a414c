package dev.urlsieve.bench;

import com.google.common.primitives.ImmutableLongArray;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.Threads;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Sends batches on several connections, each waiting for its reply before it sends the next. */
record Load(int connections, int batchSize, long firstSeed) {
    /** Several pages for each connection, so that no branch predictor can learn one by heart. */
    private static final int PAGES = 4;

    record Result(long yes, long urls, double urlsPerSecond, ImmutableLongArray latencies, long bytesBetweenMembers) {
        double bytesPerUrl() {
            return (double) bytesBetweenMembers / urls;
        }

        double p99Millis() {
            return Load.p99Millis(latencies.stream());
        }
    }

    Load(int connections, int batchSize) {
        this(connections, batchSize, 0);
    }

    Load onOtherSites() {
        return new Load(connections, batchSize, firstSeed + (long) connections * PAGES);
    }

    Result run(Target target, String filter, Work work, int firstBatch, int batches) throws Exception {
        long[] latencies = new long[batches];
        long bytesBefore = target.bytesBetweenMembers();
        AtomicLong start = new AtomicLong();
        CyclicBarrier ready = new CyclicBarrier(connections, () -> start.set(System.nanoTime()));
        List<Long> yesCounts = Threads.together(connections, connection -> {
            List<StampedRequest> requests = IntStream.range(0, PAGES)
                    .mapToObj(page -> page(connection, page))
                    .map(page -> new StampedRequest(page, urls -> target.request(filter, work, urls)))
                    .toList();
            try (Wire wire = new Wire(target.address(connection))) {
                ready.await();
                long yes = 0;
                for (int batch = connection; batch < batches; batch += connections) {
                    var request =
                            requests.get(batch / connections % PAGES).forBatch(work.batchNumber(firstBatch + batch));
                    long sent = System.nanoTime();
                    wire.send(request);
                    yes += target.readYesCount(wire, batchSize);
                    latencies[batch] = System.nanoTime() - sent;
                }
                return yes;
            }
        });
        double seconds = (System.nanoTime() - start.get()) / 1e9;
        long urls = (long) batches * batchSize;
        return new Result(
                yesCounts.stream().mapToLong(it -> it).sum(),
                urls,
                urls / seconds,
                ImmutableLongArray.copyOf(latencies),
                target.bytesBetweenMembers() - bytesBefore);
    }

    /** The URLs of one batch of a pass that begins at batch 0. */
    List<String> urls(int batch) {
        return page(batch % connections, batch / connections % PAGES).urls(batch);
    }

    private GeneratedUrls page(int connection, int page) {
        return new GeneratedUrls(batchSize, firstSeed + (long) connection * PAGES + page);
    }

    static double p99Millis(LongStream latencies) {
        long[] nanos = latencies.sorted().toArray();
        return nanos[(int) (nanos.length * 0.99)] / 1e6;
    }
}
