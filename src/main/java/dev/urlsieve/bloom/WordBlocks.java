package dev.urlsieve.bloom;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Stores runs of words in little-endian blocks. A block of zeros is only its flag, so an empty filter is tiny. */
final class WordBlocks {
    private static final int BLOCK_WORDS = 8192;

    private static final long[] ZEROS = new long[BLOCK_WORDS];

    private ByteBuffer block = ByteBuffer.allocate(0);

    void write(long[] words, int from, int count, DataOutput out) throws IOException {
        for (int done = 0; done < count; done += BLOCK_WORDS) {
            int length = Math.min(BLOCK_WORDS, count - done);
            boolean hasBits = !Arrays.equals(words, from + done, from + done + length, ZEROS, 0, length);
            out.writeBoolean(hasBits);
            if (hasBits) {
                block(length).asLongBuffer().put(words, from + done, length);
                out.write(block.array(), 0, length * Long.BYTES);
            }
        }
    }

    /** The words must be zero beforehand. */
    void read(DataInput in, long[] words, int from, int count) throws IOException {
        for (int done = 0; done < count; done += BLOCK_WORDS) {
            int length = Math.min(BLOCK_WORDS, count - done);
            if (in.readBoolean()) {
                in.readFully(block(length).array(), 0, length * Long.BYTES);
                block.asLongBuffer().get(words, from + done, length);
            }
        }
    }

    void copy(DataInput in, long count, DataOutput out) throws IOException {
        for (long done = 0; done < count; done += BLOCK_WORDS) {
            int length = (int) Math.min(BLOCK_WORDS, count - done);
            boolean hasBits = in.readBoolean();
            out.writeBoolean(hasBits);
            if (hasBits) {
                in.readFully(block(length).array(), 0, length * Long.BYTES);
                out.write(block.array(), 0, length * Long.BYTES);
            }
        }
    }

    static void writeZeros(long count, DataOutput out) throws IOException {
        for (long done = 0; done < count; done += BLOCK_WORDS) {
            out.writeBoolean(false);
        }
    }

    private ByteBuffer block(int words) {
        if (block.capacity() < words * Long.BYTES) {
            block = ByteBuffer.allocate(words * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        }
        return block;
    }
}
