package dev.urlsieve.queue;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteSlice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Items on their way into a queue, in one array. */
public final class NewItems implements Serializable {
    public static final int MAX_DATA_BYTES = 64 << 10;

    private static final long serialVersionUID = 1;

    private final ByteBuilder bytes;
    private final int[] ends;
    private final int[] priorities;
    private int size;

    public NewItems(int capacity, int likelyTextBytes) {
        bytes = new ByteBuilder(likelyTextBytes + capacity * ItemBytes.HEAD_BYTES);
        ends = new int[capacity];
        priorities = new int[capacity];
    }

    /** The key tells it from every other item, and chooses its shard */
    public void add(long key, ByteSlice url, byte @Nullable [] data, int priority) {
        ItemBytes.append(key, url, data, bytes);
        end(priority);
    }

    public void addFrom(NewItems other, int index) {
        bytes.append(other.array(), other.start(index), other.ends[index]);
        end(other.priorities[index]);
    }

    public int size() {
        return size;
    }

    public int length(int index) {
        return ends[index] - start(index);
    }

    /** Of its URL and its data. */
    public int textLength(int index) {
        return length(index) - ItemBytes.HEAD_BYTES;
    }

    public int bytes() {
        return bytes.length();
    }

    /** Each one's priority and length, and then all of them. */
    public void write(DataOutput out) throws IOException {
        ByteBuffer heads = ByteBuffer.allocate(2 * Integer.BYTES * size);
        for (int index = 0; index < size; index++) {
            heads.putInt(priorities[index]).putInt(length(index));
        }
        out.writeInt(size);
        out.write(heads.array());
        out.write(array(), 0, bytes.length());
    }

    /** From a journal, whose checksum has been tested. */
    public static NewItems read(DataInput in) throws IOException {
        NewItems items = new NewItems(in.readInt(), 0);
        int total = 0;
        for (; items.size < items.ends.length; items.size++) {
            items.priorities[items.size] = in.readInt();
            total += in.readInt();
            items.ends[items.size] = total;
        }
        items.bytes.growTo(total);
        in.readFully(items.array());
        items.bytes.truncate(total);
        return items;
    }

    byte[] array() {
        return bytes.array();
    }

    int start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }

    long key(int index) {
        return ItemBytes.key(array(), start(index));
    }

    int priority(int index) {
        return priorities[index];
    }

    private void end(int priority) {
        ends[size] = bytes.length();
        priorities[size++] = priority;
    }
}
