package dev.urlsieve.queue;

import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** How a queue and the changes to it are stored. */
@SuppressWarnings("EnumOrdinal") // Part of the format, and pinned by a test.
public final class QueueFormat {
    private static final int END = 0;
    private static final int UNTAKEN = 1;

    /** Plus the item's status. */
    private static final int TAKEN = 2;

    private static final int TAKE = 0;
    private static final int RETRY = 1;

    /** Plus the verb. */
    private static final int SETTLE = 2;

    /** The state is null for an item that has never been taken */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Entry(byte[] bytes, int priority, Taken.@Nullable State state) {
        public long key() {
            return ItemBytes.key(bytes, 0);
        }

        public void write(DataOutput out) throws IOException {
            if (state == null) {
                writeUntaken(priority, bytes, 0, out);
                return;
            }
            out.writeByte(TAKEN + state.status().ordinal());
            out.writeLong(state.until());
            out.writeInt(state.attempts());
            out.writeInt(state.lease());
            out.writeInt(priority);
            Records.writeBytes(bytes, out);
        }
    }

    private QueueFormat() {}

    /** Returns the item's length. */
    static int writeUntaken(int priority, byte[] bytes, int at, DataOutput out) throws IOException {
        int length = ItemBytes.length(bytes, at);
        out.writeByte(UNTAKEN);
        out.writeInt(priority);
        out.writeInt(length);
        out.write(bytes, at, length);
        return length;
    }

    public static void writeEnd(DataOutput out) throws IOException {
        out.writeByte(END);
    }

    public static void readEntries(DataInput in, IOConsumer<Entry> consumer) throws IOException {
        for (int type = in.readUnsignedByte(); type != END; type = in.readUnsignedByte()) {
            Taken.State state = type == UNTAKEN
                    ? null
                    : new Taken.State(
                            choice(Taken.Status.values(), type - TAKEN), in.readLong(), in.readInt(), in.readInt());
            int priority = in.readInt();
            consumer.accept(new Entry(ItemBytes.read(in), priority, state));
        }
    }

    public static void write(QueueChange change, DataOutput out) throws IOException {
        if (change instanceof QueueChange.Take take) {
            out.writeByte(TAKE);
            out.writeInt(take.count());
            out.writeLong(take.leaseMillis());
            out.writeInt(take.lease());
        } else if (change instanceof QueueChange.Settle settle) {
            ByteBuffer ids = ByteBuffer.allocate(settle.ids().size() * (Long.BYTES + Integer.BYTES));
            settle.ids().forEach(id -> ids.putLong(id.key()).putInt(id.lease()));
            out.writeByte(SETTLE + settle.verb().ordinal());
            out.writeInt(settle.ids().size());
            out.write(ids.array());
            out.writeLong(settle.millis());
        } else {
            out.writeByte(RETRY);
        }
    }

    public static QueueChange readChange(DataInput in) throws IOException {
        int type = in.readUnsignedByte();
        return switch (type) {
            case TAKE -> new QueueChange.Take(in.readInt(), Integer.MAX_VALUE, in.readLong(), in.readInt());
            case RETRY -> new QueueChange.Retry();
            default ->
                new QueueChange.Settle(
                        choice(QueueChange.Verb.values(), type - SETTLE),
                        Records.readAll(in, from -> new ItemId(from.readLong(), from.readInt())),
                        in.readLong());
        };
    }

    private static <T> T choice(T[] choices, int position) throws StreamCorruptedException {
        if (position >= choices.length) {
            throw new StreamCorruptedException("a part of its queue is of an unknown type");
        }
        return choices[position];
    }
}
