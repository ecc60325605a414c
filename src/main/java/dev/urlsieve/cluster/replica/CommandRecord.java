package dev.urlsieve.cluster.replica;

import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.log.Logs;
import java.io.DataInput;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A record of a blacklist's log. A long command, such as a feed, goes in as parts that do nothing by themselves, and a
 * last record that names them.
 *
 * @param id of the command; null for a part
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CommandRecord(@Nullable UUID id, List<Long> parts, byte[] bytes) implements Serializable {
    static CommandRecord part(byte[] bytes) {
        return new CommandRecord(null, List.of(), bytes);
    }

    public static CommandRecord decode(byte[] record) throws IOException {
        DataInput in = Records.open(record);
        UUID id = in.readBoolean() ? new UUID(in.readLong(), in.readLong()) : null;
        return new CommandRecord(id, Records.readAll(in, DataInput::readLong), Records.readBytes(in));
    }

    public byte[] encode() {
        return Records.encode(bytes.length + Long.SIZE, out -> {
            out.writeBoolean(id != null);
            if (id != null) {
                out.writeLong(id.getMostSignificantBits());
                out.writeLong(id.getLeastSignificantBits());
            }
            Records.writeAll(parts, (part, to) -> to.writeLong(part), out);
            Records.writeBytes(bytes, out);
        });
    }

    /** Whether a log that begins there still has all its parts. */
    boolean isWholeAbove(long floor) {
        return parts.isEmpty() || parts.get(0) >= floor;
    }

    DataInput open(Logs logs, long log) {
        return Chunks.join(
                parts.size() + 1,
                index -> index < parts.size() ? Uncheck.get(() -> fetchPart(logs, log, index)) : bytes);
    }

    private byte[] fetchPart(Logs logs, long log, int index) throws IOException {
        byte[] record = logs.get(LogKeys.record(log, parts.get(index)));
        if (record == null) {
            throw new EOFException("a snapshot has replaced part of a command");
        }
        return decode(record).bytes;
    }
}
