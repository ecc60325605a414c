package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** Another side's passes, while one more connection does something that could hold a server up. */
record NeighbourSide(AbsentSide measured, HttpTarget target, Neighbour neighbour) implements Side {
    private static final int LARGEST_BATCH_URLS = 100_000;
    private static final int TRICKLE_BYTES = 200;
    private static final Duration TRICKLE_PAUSE = Duration.ofMillis(10);

    /** One request and its reply. */
    interface Neighbour {
        void call(Wire wire) throws IOException;
    }

    /** A batch that takes half a second to arrive. */
    static Neighbour slowClient(HttpTarget target, String filter) {
        byte[] request =
                target.request(filter, Work.CHECK_ABSENT, urls(128, "")).getBytes(US_ASCII);
        return wire -> {
            for (int at = 0; at < request.length; at += TRICKLE_BYTES) {
                wire.send(ByteBuffer.wrap(request, at, Math.min(TRICKLE_BYTES, request.length - at)));
                Uninterruptibles.sleepUninterruptibly(TRICKLE_PAUSE);
            }
            target.readYesCount(wire, 128);
        };
    }

    /** Adds of nearly 32 MiB, one after another. */
    static Neighbour largestBatches(HttpTarget target, String filter) {
        byte[] request = target.request(filter, Work.ADD, urls(LARGEST_BATCH_URLS, "x".repeat(250)))
                .getBytes(US_ASCII);
        ByteBuffer direct = ByteBuffer.allocateDirect(request.length).put(request);
        return wire -> {
            wire.send(direct.rewind());
            target.readYesCount(wire, LARGEST_BATCH_URLS);
        };
    }

    /** Single checks that each hit a rule which no check has read from the store yet. */
    static Neighbour coldRules(HttpTarget target, String blacklist) {
        HttpTarget single = target.as(HttpForm.SINGLE);
        Iterator<String> listed = IntStream.range(0, BlacklistSide.BLOCKED_BATCHES)
                .boxed()
                .flatMap(batch -> US_ASCII.decode(BlacklistSide.LOAD.lines(batch))
                        .toString()
                        .lines())
                .iterator();
        return wire -> {
            wire.send(US_ASCII.encode(single.request(blacklist, Work.CHECK_PRESENT, List.of(listed.next()))));
            if (single.readYesCount(wire, 1) != 1) {
                throw new IOException("A listed URL is not blocked");
            }
        };
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        target.awaitQuiet();
        AtomicBoolean isMeasuring = new AtomicBoolean(true);
        List<Map<String, Pass>> results = Threads.together(2, thread -> {
            if (thread == 0) {
                try {
                    return measured.roundAtOnce();
                } finally {
                    isMeasuring.set(false);
                }
            }
            try (Wire wire = target.connect(0)) {
                while (isMeasuring.get()) {
                    neighbour.call(wire);
                }
            }
            return Map.of();
        });
        return results.get(0);
    }

    private static List<String> urls(int count, String padding) {
        return IntStream.range(0, count)
                .mapToObj(i -> "https://neighbour.example/section/%06d/a-page-with-a-name-of-some-length%s"
                        .formatted(i, padding))
                .toList();
    }
}
