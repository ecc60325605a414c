package dev.urlsieve.resp;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.config.Limits;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.stream.Stream;

/** The commands since MULTI. They are copied into one array, so that EXEC can send them on as batches. */
final class Transaction {
    private final Limits limits;
    private final CommandReader queued;
    private int size;
    private long workBytes;
    private boolean isSpoilt;

    Transaction(Limits limits) {
        this.limits = limits;
        queued = new CommandReader(limits.batchUrls());
    }

    Reply queue(Command command) {
        int bytes = command.end - command.start;
        if (size == limits.batchUrls() || bytes > limits.batchBytes() - queued.unread()) {
            throw new ErrorReply("ERR a transaction holds at most %d commands and %d bytes"
                    .formatted(limits.batchUrls(), limits.batchBytes()));
        }
        if (!isSpoilt) {
            queued.append(Unpooled.wrappedBuffer(command.text, command.start, bytes));
            workBytes += command.workBytes();
            size++;
        }
        return out -> out.status("QUEUED");
    }

    /** A command was refused, so none may run. */
    void spoil() {
        isSpoilt = true;
    }

    List<Command> commands() {
        if (isSpoilt) {
            throw new ErrorReply("EXECABORT Transaction discarded because of previous errors.");
        }
        return Stream.generate(() -> requireNonNull(queued.next(Integer.MAX_VALUE)))
                .limit(size)
                .toList();
    }

    long memoryBytes() {
        return queued.memoryBytes() + workBytes;
    }
}
