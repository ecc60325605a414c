package dev.urlsieve.cluster.rpc;

import com.google.common.collect.Streams;
import dev.urlsieve.filter.Daemons;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Sends the calls that collect for one member while earlier ones are under way as one message. A message costs Ignite
 * several times what a small call costs us.
 */
final class Outboxes<M, R> {
    /** With two, the owner makes one lot while it stores the other. */
    private static final int MOST_UNDER_WAY = 2;

    private static final int MOST_AT_ONCE = 256;
    private static final Executor SENDERS = Executors.newCachedThreadPool(Daemons.named("outbox"));

    private record Waiting<M, R>(M message, CompletableFuture<R> reply) {}

    private final class Outbox {
        final Queue<Waiting<M, R>> waiting = new ArrayDeque<>();
        int senders;
    }

    private final Map<Object, Outbox> byRoute = new HashMap<>();

    /** @param exchange gives a reply for each message, and is the same for all of one route */
    synchronized CompletableFuture<R> send(Object route, M message, Function<List<M>, List<R>> exchange) {
        Outbox outbox = byRoute.computeIfAbsent(route, absent -> new Outbox());
        if (outbox.senders < MOST_UNDER_WAY) {
            SENDERS.execute(() -> sendAll(route, outbox, exchange));
            outbox.senders++;
        }
        Waiting<M, R> next = new Waiting<>(message, new CompletableFuture<>());
        outbox.waiting.add(next);
        return next.reply;
    }

    private void sendAll(Object route, Outbox outbox, Function<List<M>, List<R>> exchange) {
        for (var lot = takeOrEnd(route, outbox); !lot.isEmpty(); lot = takeOrEnd(route, outbox)) {
            try {
                List<R> replies =
                        exchange.apply(lot.stream().map(Waiting::message).toList());
                Streams.forEachPair(lot.stream(), replies.stream(), (sent, reply) -> sent.reply.complete(reply));
            } catch (RuntimeException | Error e) {
                lot.forEach(sent -> sent.reply.completeExceptionally(e));
            }
        }
    }

    private synchronized List<Waiting<M, R>> takeOrEnd(Object route, Outbox outbox) {
        List<Waiting<M, R>> lot = new ArrayList<>();
        while (!outbox.waiting.isEmpty() && lot.size() < MOST_AT_ONCE) {
            lot.add(outbox.waiting.remove());
        }
        if (lot.isEmpty() && --outbox.senders == 0) {
            byRoute.remove(route);
        }
        return lot;
    }
}
