package dev.urlsieve.resp;

import com.google.common.collect.Iterables;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An event loop for each core, of which new connections use half. Spread over all, callers of one item at a time let
 * each loop fall asleep, and waking it costs more than their call. Batches do need every core, so every other
 * connection that sends them moves to the second half.
 */
final class EventLoops {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    final EventLoopGroup first = group("resp", Math.max(1, CORES / 2));

    private final EventLoopGroup second = group("resp-batch", Math.max(1, CORES / 2));
    private final AtomicInteger batchSenders = new AtomicInteger();

    /** Says whether a connection that has begun to send batches should move. */
    boolean isNextToMove() {
        return batchSenders.incrementAndGet() % 2 == 0;
    }

    /** The channel must have no write under way. */
    @SuppressWarnings("FutureReturnValueIgnored") // They lead to the result.
    CompletableFuture<Void> move(Channel channel) {
        CompletableFuture<Void> moved = new CompletableFuture<>();
        channel.deregister().addListener(left -> second.register(channel).addListener(joined -> moved.complete(null)));
        return moved;
    }

    /** Returns once what they were doing is done. */
    void awaitTurn() {
        Iterables.concat(first, second).forEach(loop -> loop.submit(() -> {}).awaitUninterruptibly());
    }

    void shutDown() {
        for (EventLoopGroup group : List.of(first, second)) {
            group.shutdownGracefully(50, 1000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
        }
    }

    /** A timer stays on the loop that set it, so its task must follow a channel that has moved. */
    static Runnable following(Channel channel, Runnable task) {
        return () -> {
            if (channel.eventLoop().inEventLoop()) {
                task.run();
            } else {
                channel.eventLoop().execute(task);
            }
        };
    }

    private static EventLoopGroup group(String name, int loops) {
        return new MultiThreadIoEventLoopGroup(loops, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
    }
}
