package dev.urlsieve.cluster.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Completions;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class OutboxesTest {
    private final Outboxes<Integer, Integer> outboxes = new Outboxes<>();
    private final BlockingQueue<List<Integer>> sent = new LinkedBlockingQueue<>();
    private final CountDownLatch mayAnswer = new CountDownLatch(1);

    @Test
    void whatCollectsGoesTogetherAndEachGetsItsOwnReply() throws InterruptedException {
        CompletableFuture<Integer> first = send("a", 1);
        assertThat(sent.take()).containsExactly(1);
        CompletableFuture<Integer> failing = send("a", 0);
        assertThat(sent.take()).containsExactly(0);
        List<CompletableFuture<Integer>> later = List.of(send("a", 2), send("a", 3));
        CompletableFuture<Integer> elsewhere = send("b", 4);
        assertThat(sent.take()).containsExactly(4);

        mayAnswer.countDown();

        assertThat(sent.take()).containsExactly(2, 3);
        assertThat(List.of(first, later.get(0), later.get(1), elsewhere))
                .map(CompletableFuture::join)
                .containsExactly(12, 6, 4, 3);
        assertThatExceptionOfType(ArithmeticException.class).isThrownBy(() -> Completions.await(failing));
    }

    private CompletableFuture<Integer> send(String route, int number) {
        return outboxes.send(route, number, lot -> {
            sent.add(lot);
            Uninterruptibles.awaitUninterruptibly(mayAnswer);
            return lot.stream().map(divisor -> 12 / divisor).toList();
        });
    }
}
