package dev.urlsieve;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.Threads;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** kill -9 while a source is replaced over and over, and manual rules come and go. */
class BlacklistKillIT {
    private static final int ROUNDS = Integer.getInteger("killRounds", 3);
    private static final int FEED_RULES = 20_000;
    private static final String FILTER = "blacklist";

    private final AtomicInteger editions = new AtomicInteger();
    private final AtomicInteger manualSteps = new AtomicInteger();

    @Test
    void aRestartFindsOneWholeEditionAndEveryAcknowledgedRule(@TempDir Path folder) throws Exception {
        Random random = new Random(1);
        for (int round = 0; round <= ROUNDS; round++) {
            try (ServiceProcess service = ServiceProcess.start(folder)) {
                Client client = service.client();
                if (round == 0) {
                    load(client, 0);
                }
                verify(client);
                int delay = random.nextInt(500, 2_500);
                Threads.together(3, thread -> {
                    if (thread == 0) {
                        Thread.sleep(delay);
                        service.kill();
                    } else if (thread == 1) {
                        untilKilled(editions, edition -> load(client, edition));
                    } else {
                        untilKilled(manualSteps, step -> {
                            client.answers(FILTER, "add", numbered("manual", 2 * step, 2 * step + 2));
                            client.answers(FILTER, "remove", numbered("manual", 2 * step, 2 * step + 1));
                        });
                    }
                    return null;
                });
            }
        }
        System.out.printf("%d kills, %s editions, %s manual steps%n", ROUNDS, editions, manualSteps);
        assertThat(editions).hasPositiveValue();
    }

    private void verify(Client client) {
        int acknowledged = editions.get();
        List<String> verdicts = List.of(
                verdict(client, acknowledged - 1), verdict(client, acknowledged), verdict(client, acknowledged + 1));
        assertThat(verdicts).isIn(List.of("none", "all", "none"), List.of("none", "none", "all"));
        assertThat(client.answers(FILTER, "check", numbered("manual", 2, 2 * manualSteps.get() + 2)))
                .isEqualTo("01".repeat(manualSteps.get()));
    }

    private static String verdict(Client client, int edition) {
        return client.answers(FILTER, "check", urls(edition))
                .replace("1".repeat(FEED_RULES), "all")
                .replace("0".repeat(FEED_RULES), "none");
    }

    private static void load(Client client, int edition) {
        client.putSource(FILTER, "feed", String.join("\n", urls(edition)).getBytes(UTF_8))
                .expect(200);
    }

    private static List<String> urls(int edition) {
        return numbered("edition" + edition, 0, FEED_RULES);
    }

    private static void untilKilled(AtomicInteger acknowledged, IntConsumer step) {
        assertThatThrownBy(() -> {
                    while (true) {
                        step.accept(acknowledged.get() + 1);
                        acknowledged.incrementAndGet();
                    }
                })
                .isInstanceOf(UncheckedIOException.class);
    }
}
