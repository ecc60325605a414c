package dev.urlsieve.cli;

import dev.urlsieve.bytes.ByteBuilder;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.BitSet;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Standard output, for a command that must know exactly which lines it has taken. */
final class LineOutput {
    /** A pipe takes this many whole or not at all, so that no line is cut in two. */
    private static final int PIPE_BYTES = 4096;

    private static final int FILE_BYTES = 64 << 10;

    private final FileChannel channel = new FileOutputStream(FileDescriptor.out).getChannel();
    private final int pieceBytes = isFile() ? FILE_BYTES : PIPE_BYTES;
    private final ByteBuilder piece = new ByteBuilder();
    private @Nullable IOException failure;

    /** Writes the wanted lines, and unmarks each that was taken. Those left marked were not, as the output has failed. */
    void write(Lines lines, BitSet wanted) {
        for (int first = wanted.nextSetBit(0); first >= 0 && failure == null; first = wanted.nextSetBit(first)) {
            piece.truncate(0);
            int line = first;
            do {
                lines.append(line, piece);
                line = wanted.nextSetBit(line + 1);
            } while (line >= 0 && piece.length() + lines.bytes(line) <= pieceBytes);

            int taken = writePiece();
            for (line = first; line >= 0 && (taken -= lines.bytes(line)) >= 0; line = wanted.nextSetBit(line + 1)) {
                wanted.clear(line);
            }
        }
    }

    @Nullable
    IOException failure() {
        return failure;
    }

    /** From another thread. It ends a write that waits for its reader. */
    void close() {
        IOUtils.closeQuietly(channel);
    }

    private int writePiece() {
        ByteBuffer bytes = ByteBuffer.wrap(piece.array(), 0, piece.length());
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            failure = e;
        }
        return bytes.position();
    }

    private boolean isFile() {
        try {
            return channel.position() >= 0;
        } catch (IOException pipe) {
            return false;
        }
    }
}
