package dev.urlsieve.resp;

import dev.urlsieve.config.Limits;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Closes a connection that holds on to something for a whole period in which it hardly sends or reads. */
final class StallWatch {
    private final Channel channel;
    private final BooleanSupplier isHoldingOn;
    private final long leastBytes;
    private long bytesBothWays;
    private long movedAtLastLook;
    private boolean wasHoldingOn;

    @SuppressWarnings("FutureReturnValueIgnored") // It is the close future itself.
    StallWatch(Channel channel, Duration period, BooleanSupplier isHoldingOn) {
        this.channel = channel;
        this.isHoldingOn = isHoldingOn;
        long millis = period.toMillis();
        leastBytes = Limits.SLOWEST_BYTES_PER_SECOND * millis / 1000;
        var looks = channel.eventLoop()
                .scheduleWithFixedDelay(
                        EventLoops.following(channel, this::look), millis, millis, TimeUnit.MILLISECONDS);
        channel.closeFuture().addListener(closed -> looks.cancel(false));
    }

    /** Received, or written as replies. */
    void noteBytes(int bytes) {
        bytesBothWays += bytes;
    }

    long unreadReplyBytes() {
        ChannelOutboundBuffer unsent = channel.unsafe().outboundBuffer();
        return unsent == null ? 0 : unsent.totalPendingWriteBytes() - unsent.currentProgress();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
    private void look() {
        boolean holdsOn = isHoldingOn.getAsBoolean();
        long moved = bytesBothWays - unreadReplyBytes();
        if (holdsOn && wasHoldingOn && moved - movedAtLastLook < leastBytes) {
            channel.close();
        }
        wasHoldingOn = holdsOn;
        movedAtLastLook = moved;
    }
}
