package dev.urlsieve;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** kill -9 under concurrent adds and removals. -DkillRounds=100 makes it a long run. */
class KillIT {
    private static final int ROUNDS = Integer.getInteger("killRounds", 4);
    private static final int ROUNDS_A_FILTER = 2;
    private static final int WRITERS = 3;
    private static final int BATCH = 1_000;
    private static final String FILTER = "crawl";

    /** Batches before {@code acknowledged} were added, and then had their first URL removed. */
    private record Written(String host, int acknowledged) {
        List<String> batch(int number) {
            return numbered(host, number * BATCH, (number + 1) * BATCH);
        }
    }

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private int killsDuringSnapshots;

    @Test
    void noAcknowledgedWriteIsLost() throws Exception {
        List<Written> written = new ArrayList<>();
        long urls = 0;
        int mostLayers = 0;
        for (int round = 0; round <= ROUNDS; round++) {
            try (ServiceProcess service = ServiceProcess.start(folder)) {
                Client client = service.client();
                written.forEach(it -> verify(client, it));
                if (round % ROUNDS_A_FILTER == 0) {
                    client.delete(FILTER);
                    client.create(FILTER, "{\"expectedInsertions\": 20000, \"falsePositiveRate\": 1e-4}")
                            .expect(201);
                    written.clear();
                }
                mostLayers =
                        Math.max(mostLayers, client.stats(FILTER).get("layers").size());
                if (round < ROUNDS) {
                    List<Written> more = writeUntilKilled(service, round);
                    urls += more.stream()
                            .mapToLong(it -> (long) it.acknowledged * BATCH)
                            .sum();
                    written.addAll(more);
                }
            }
        }
        System.out.printf(
                "%d kills, %d during a snapshot, %,d URLs acknowledged, up to %d layers%n",
                ROUNDS, killsDuringSnapshots, urls, mostLayers);
        assertThat(mostLayers).isGreaterThan(1);
        assertThat(killsDuringSnapshots).isPositive();
    }

    private List<Written> writeUntilKilled(ServiceProcess service, int round) throws Exception {
        Client client = service.client();
        List<Written> results = Threads.together(WRITERS + 1, thread -> {
            if (thread < WRITERS) {
                return write(client, "r" + round + "t" + thread);
            }
            if (round % 2 == 0) {
                awaitSnapshot(service);
            } else {
                Thread.sleep(random.nextInt(50, 1_500));
            }
            service.kill();
            killsDuringSnapshots += service.isWritingSnapshot() ? 1 : 0;
            return null;
        });
        return results.subList(0, WRITERS);
    }

    private static Written write(Client client, String host) {
        Written written = new Written(host, 0);
        try {
            while (true) {
                List<String> batch = written.batch(written.acknowledged);
                addNew(client, batch);
                assertThat(client.answers(FILTER, "remove", batch.subList(0, 1)))
                        .isEqualTo("1");
                written = new Written(host, written.acknowledged + 1);
            }
        } catch (UncheckedIOException killed) {
            return written;
        }
    }

    private static void verify(Client client, Written written) {
        for (int batch = 0; batch < written.acknowledged; batch++) {
            assertThat(client.answers(FILTER, "check", written.batch(batch))).isEqualTo("0" + "1".repeat(BATCH - 1));
        }
        // The reply to this one may have been lost, and its URLs must still be called new.
        addNew(client, written.batch(written.acknowledged));
    }

    private static void addNew(Client client, List<String> batch) {
        String answers = client.with("Idempotency-Key", batch.get(0)).answers(FILTER, "add", batch);
        assertThat(answers.replace("1", "")).as("false positives").hasSizeLessThan(10);
    }

    private static void awaitSnapshot(ServiceProcess service) throws IOException {
        long deadline = System.nanoTime() + 5_000_000_000L;
        while (!service.isWritingSnapshot() && System.nanoTime() < deadline) {
            LockSupport.parkNanos(500_000);
        }
    }
}
