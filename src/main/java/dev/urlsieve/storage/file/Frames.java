package dev.urlsieve.storage.file;

import com.google.common.io.ByteStreams;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * A frame is a length, the payload's checksum, a checksum of those two, and the payload. The head has a checksum of
 * its own so that a damaged length can't pass for a file that was cut short.
 */
public final class Frames {
    public static final int HEAD_BYTES = 12;

    private static final int CHECKED_HEAD_BYTES = 8;

    private Frames() {}

    public static byte[] head(byte[] payload) {
        int length = payload.length;
        ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES).putInt(length).putInt(checksum(payload, length));
        return head.putInt(checksum(head.array(), CHECKED_HEAD_BYTES)).array();
    }

    /** Throws {@link EOFException} if the stream ends before the frame does. */
    public static byte[] read(InputStream in, int maxBytes) throws IOException {
        ByteBuffer head = ByteBuffer.wrap(readExactly(in, HEAD_BYTES));
        int length = head.getInt();
        int payloadChecksum = head.getInt();
        if (head.getInt() != checksum(head.array(), CHECKED_HEAD_BYTES) || length < 0 || length > maxBytes) {
            throw new StreamCorruptedException("a record's length is damaged");
        }
        byte[] payload = readExactly(in, length);
        if (payloadChecksum != checksum(payload, length)) {
            throw new StreamCorruptedException("a record doesn't match its checksum");
        }
        return payload;
    }

    private static byte[] readExactly(InputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        ByteStreams.readFully(in, bytes);
        return bytes;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
