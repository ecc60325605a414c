package dev.urlsieve.resp;

import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.RequestBudget;
import io.netty.buffer.ByteBuf;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Turns one connection's bytes into rounds of commands, within its share of the memory for requests. */
final class Intake {
    /** What a connection may hold without drawing on that memory, and may send before it has a key. */
    static final int OWN_BYTES = 16 * 1024;

    private static final int ROUND_WORK_BYTES = 2 << 20;
    private static final int KEPT_BUFFER_BYTES = 2 << 20;

    private final Port port;
    private final Session session;
    private final LongSupplier unreadReplyBytes;
    private final CommandReader reader;
    private final RequestBudget.Lease lease;
    private long sessionBytes;

    Intake(Port port, Session session, LongSupplier unreadReplyBytes) {
        this.port = port;
        this.session = session;
        this.unreadReplyBytes = unreadReplyBytes;
        reader = new CommandReader(port.limits().batchUrls());
        lease = port.budget().newLease();
    }

    void receive(ByteBuf bytes) {
        try {
            if (reader.failure() == null) {
                reserve(reader.capacityFor(bytes.readableBytes()) - reader.capacityFor(0));
                reader.append(bytes);
            }
        } catch (Refusal refusal) {
            reader.endWith(ErrorReply.of(refusal));
        }
    }

    /** Gives the session its next commands, or its last error. Returns the memory that their work may take. */
    long fillRound() {
        long workBytes = 0;
        long reserved = 0;
        try {
            reserveForRound(0, false);
            // Until a key is given, each command may change what the next may hold.
            boolean isKnown = session.login.isKnown();
            while (workBytes < (isKnown ? ROUND_WORK_BYTES : 1)) {
                Command command = next(isKnown, workBytes == 0);
                if (command == null) {
                    break;
                }
                long needed = workBytes + command.workBytes();
                if (needed > reserved + OWN_BYTES) {
                    reserved = needed + workBytes;
                    if (!reserveForRound(reserved, workBytes > 0)) {
                        reader.putBack(command);
                        break;
                    }
                }
                session.enqueue(command);
                workBytes = needed;
            }
        } catch (ErrorReply | Refusal failure) {
            session.fail(ErrorReply.of(failure));
        }
        return workBytes;
    }

    void endRound() {
        reader.reclaim();
        if (reader.memoryBytes() > KEPT_BUFFER_BYTES) {
            shrink();
        }
    }

    void shrink() {
        reader.shrink();
    }

    int waitingBytes() {
        return reader.unread();
    }

    long heldBytes() {
        return reader.memoryBytes() + sessionBytes + unreadReplyBytes.getAsLong();
    }

    void close() {
        lease.resize(0);
    }

    /** A failure is told only once the commands before it are answered. */
    private @Nullable Command next(boolean isKnown, boolean isFirst) {
        Command command = reader.next(isKnown ? port.limits().batchBytes() : OWN_BYTES);
        ErrorReply failure = reader.failure();
        if (command == null && isFirst && failure != null) {
            throw failure;
        }
        return command;
    }

    /** Short of memory, a round that has a command already just ends there. */
    private boolean reserveForRound(long workBytes, boolean mayDoWithout) {
        long before = sessionBytes;
        try {
            sessionBytes = session.memoryBytes() + workBytes;
            reserve(0);
            return true;
        } catch (Refusal refusal) {
            sessionBytes = before;
            if (mayDoWithout) {
                return false;
            }
            throw refusal;
        }
    }

    private void reserve(long moreBytes) {
        lease.resize(Math.max(0, heldBytes() + moreBytes - OWN_BYTES));
    }
}
