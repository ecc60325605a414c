package dev.urlsieve.storage.file;

import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.bytes.Records;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;

/** Content of any length as a header, a run of frames, and an empty frame that marks the end. */
public final class FramedStreams {
    private static final int FRAME_BYTES = 128 * 1024;

    private FramedStreams() {}

    /** If the content fails, the end mark is never written. */
    public static void write(FileType type, Records.Content content, OutputStream out) throws IOException {
        out.write(type.header());
        byte[] rest = Chunks.cut(content, FRAME_BYTES, payload -> writeFrame(payload, out));
        if (rest.length > 0) {
            writeFrame(rest, out);
        }
        writeFrame(new byte[0], out);
    }

    /** No byte is passed on before its frame's checksum has been checked. */
    public static DataInputStream open(FileType type, InputStream in) throws IOException {
        type.readHeader(in);
        return new DataInputStream(new FrameReader(in));
    }

    public static void expectEnd(DataInputStream content) throws IOException {
        if (content.read() >= 0) {
            throw new StreamCorruptedException("it goes on past its end");
        }
    }

    private static void writeFrame(byte[] payload, OutputStream out) throws IOException {
        out.write(Frames.head(payload));
        out.write(payload);
    }

    private static final class FrameReader extends InputStream {
        private final InputStream in;
        private ByteArrayInputStream frame = new ByteArrayInputStream(new byte[0]);
        private boolean ended;

        FrameReader(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            return currentFrame().read();
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            return currentFrame().read(bytes, from, length);
        }

        private InputStream currentFrame() throws IOException {
            if (frame.available() == 0 && !ended) {
                frame = new ByteArrayInputStream(Frames.read(in, FRAME_BYTES));
                ended = frame.available() == 0;
                if (ended && in.read() >= 0) {
                    throw new StreamCorruptedException("it goes on past its end");
                }
            }
            return frame;
        }
    }
}
