package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.yeses;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;

/** Crawlers that add new URLs and check them, and after a failure resend to another member under the same key. */
final class Traffic {
    interface Event {
        void happen() throws Exception;
    }

    private static final int WRITERS = 3;
    private static final int BATCH = 300;
    private static final AtomicInteger hosts = new AtomicInteger();

    /** The delay leaves cores for members that are starting. */
    private static final ConditionFactory RESENDING =
            EVENTUALLY.pollDelay(Duration.ofMillis(30)).pollInSameThread();

    private final Client client;
    private final AtomicIntegerArray batches = new AtomicIntegerArray(WRITERS);
    private volatile boolean stopped;

    private Traffic(Client client) {
        this.client = client;
    }

    /** Runs from before the event until after it. Every URL must be called new, and is then entered in the ledger. */
    static void during(ClusterProcesses cluster, Ledger ledger, Event event) throws Exception {
        Traffic traffic = new Traffic(cluster.client());
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            List<Future<List<String>>> writers = IntStream.range(0, WRITERS)
                    .mapToObj(writer -> threads.submit(() -> traffic.write(writer)))
                    .toList();
            traffic.awaitProgress(writers);
            event.happen();
            traffic.awaitProgress(writers);
            traffic.stopped = true;
            for (Future<List<String>> writer : writers) {
                ledger.crawled(writer.get());
            }
        } finally {
            traffic.stopped = true;
            threads.shutdownNow();
        }
    }

    private void awaitProgress(List<Future<List<String>>> writers) throws InterruptedException, ExecutionException {
        for (int i = 0; i < WRITERS; i++) {
            int writer = i;
            int goal = batches.get(writer) + 5;
            EVENTUALLY.until(
                    () -> batches.get(writer) >= goal || writers.get(writer).isDone());
            if (writers.get(writer).isDone()) {
                writers.get(writer).get(); // Throws what ended it.
            }
        }
    }

    private List<String> write(int writer) {
        String host = "traffic" + hosts.incrementAndGet();
        List<String> written = new ArrayList<>();
        while (!stopped) {
            List<String> urls = numbered(host, written.size(), written.size() + BATCH);
            sendUntilAnswered(client.with("Idempotency-Key", urls.get(0)), "add", urls);
            sendUntilAnswered(client, "check", urls);
            written.addAll(urls);
            batches.incrementAndGet(writer);
        }
        return written;
    }

    private static void sendUntilAnswered(Client client, String call, List<String> urls) {
        Client.Reply reply =
                RESENDING.until(() -> client.sendLines(Ledger.CRAWL, call, urls), it -> it.status() != 503);
        assertThat(yeses(reply.expect(200).text()))
                .as("yeses to %s from %s", call, urls.get(0))
                .isEqualTo(BATCH);
    }
}
