package dev.urlsieve.resp;

import com.google.common.base.Throwables;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.filter.RequestBudget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves one connection in rounds: it takes the commands that have come, has them carried out, and sends their replies
 * once those are stored. What arrives meanwhile makes the next round larger. All of it runs on the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final int BATCH_WORK_BYTES = 32 * RequestBudget.ITEM_BYTES;
    private static final int READ_AHEAD_BYTES = 256 * 1024;
    private static final long IDLE_MILLIS = 100;
    private static final long LINGER_SECONDS = 2;

    private final SocketChannel channel;
    private final Port port;
    private final Session session;
    private final Intake intake;
    private final ReplyWriter writer = new ReplyWriter();
    private final StallWatch stalls;

    /** While it is, the session may be on another thread, or the channel on its way to another loop. */
    private boolean isInRound;

    private boolean sendsBatches;
    private boolean isPlaced;
    private long rounds;
    private boolean isTrimScheduled;
    private boolean hasInputEnded;
    private boolean isClosing;

    Connection(SocketChannel channel, Port port) {
        this.channel = channel;
        this.port = port;
        session = new Session(port);
        stalls = new StallWatch(channel, port.limits().stallTimeout(), this::isHoldingOn);
        intake = new Intake(port, session, stalls::unreadReplyBytes);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (!isClosing) {
                stalls.noteBytes(bytes.readableBytes());
                intake.receive(bytes);
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        advance();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        // Later, since it can be told in the middle of a round's write.
        channel.eventLoop().execute(EventLoops.following(channel, this::advance));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            hasInputEnded = true;
            advance();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        isClosing = true;
        advance();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (!(Throwables.getRootCause(failure) instanceof IOException)) {
            LOG.error("A connection failed", failure);
        }
        channel.close();
    }

    private void advance() {
        try {
            while (!isInRound && !isClosing && canReply() && !port.isStopping().getAsBoolean() && beginRound()) {
                runRound();
            }
            if (sendsBatches && !isPlaced && !isInRound && !isClosing && stalls.unreadReplyBytes() == 0) {
                place();
            }
        } catch (RuntimeException | Error e) {
            abandon(e);
        }
        if (!channel.isActive()) {
            if (!isInRound) {
                intake.close();
            }
            return;
        }
        boolean isBlocked = isInRound || !canReply();
        int readAhead = session.login.isKnown() ? READ_AHEAD_BYTES : 0;
        channel.config().setAutoRead(isClosing || !isBlocked || intake.waitingBytes() < readAhead);
        if (hasInputEnded && !isBlocked) {
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
        if (!isTrimScheduled && intake.heldBytes() > Intake.OWN_BYTES / 2) {
            isTrimScheduled = true;
            long roundsBefore = rounds;
            channel.eventLoop()
                    .schedule(
                            EventLoops.following(channel, () -> trim(roundsBefore)),
                            IDLE_MILLIS,
                            TimeUnit.MILLISECONDS);
        }
    }

    private void place() {
        isPlaced = true;
        if (port.loops().isNextToMove()) {
            isInRound = true;
            port.loops().move(channel).thenRun(EventLoops.following(channel, () -> {
                isInRound = false;
                advance();
            }));
        }
    }

    private boolean canReply() {
        return session.login.isKnown() ? channel.isWritable() : stalls.unreadReplyBytes() < Intake.OWN_BYTES / 2;
    }

    /** Pools keep many connections idle, which must not keep the memory of their last batch. */
    private void trim(long roundsBefore) {
        isTrimScheduled = false;
        if (!isInRound && rounds == roundsBefore) {
            intake.shrink();
        }
        advance();
    }

    /** Returns false if there is nothing to do. */
    private boolean beginRound() {
        long workBytes = intake.fillRound();
        sendsBatches |= workBytes >= BATCH_WORK_BYTES;
        isInRound = workBytes > 0 || session.hasQuit();
        return isInRound;
    }

    private void runRound() {
        rounds++;
        Operation waiting = session.run(false);
        if (waiting != null) {
            endRoundAfter(CompletableFuture.runAsync(
                            () -> session.run(true), port.engine().workers(waiting))
                    .thenCompose(done -> session.filters.stored()));
        } else if (session.filters.isStored()) {
            endRound();
        } else {
            endRoundAfter(session.filters.stored());
        }
    }

    @SuppressWarnings("CollectionUndefinedEquality") // By identity.
    private void endRoundAfter(CompletableFuture<?> work) {
        port.waitingRounds().add(work);
        work.whenCompleteAsync(
                (done, failure) -> {
                    port.waitingRounds().remove(work);
                    try {
                        work.join();
                        endRound();
                    } catch (RuntimeException | Error e) {
                        abandon(e);
                    }
                    advance();
                },
                channel.eventLoop());
    }

    private void endRound() {
        ByteBuf out = channel.alloc().ioBuffer();
        try {
            session.writeReplies(writer, out);
            stalls.noteBytes(out.readableBytes());
            if (session.hasQuit()) {
                closeAfter(channel.writeAndFlush(out.retain()));
            } else {
                channel.writeAndFlush(out.retain(), channel.voidPromise());
            }
        } finally {
            out.release();
        }
        isInRound = false;
        intake.endRound();
    }

    private void abandon(Throwable failure) {
        isInRound = false;
        isClosing = true;
        channel.pipeline().fireExceptionCaught(failure);
    }

    /** Closing with input unread would reset the connection, and the caller could lose its last replies. */
    private void closeAfter(ChannelFuture lastWrite) {
        isClosing = true;
        lastWrite.addListener(done -> {
            channel.shutdownOutput();
            channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, TimeUnit.SECONDS);
        });
    }

    /** Whether it has no key yet, or keeps shared memory for a command, a transaction or replies that it hasn't read. */
    private boolean isHoldingOn() {
        return !isInRound && (!session.login.isKnown() || intake.heldBytes() > Intake.OWN_BYTES);
    }
}
