package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A bare connection. Client libraries would take more of the shared cores than the servers being measured. */
final class Wire implements Closeable {
    private final SocketChannel channel;
    private final ByteBuffer received = ByteBuffer.allocateDirect(1 << 18).flip();

    Wire(InetSocketAddress address) throws IOException {
        channel = SocketChannel.open(address);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    void send(ByteBuffer request) throws IOException {
        while (request.hasRemaining()) {
            channel.write(request);
        }
    }

    /** Without its CRLF. */
    String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        while (true) {
            await(1);
            char next = (char) received.get();
            if (next == '\n') {
                return line.substring(0, line.length() - 1);
            }
            line.append(next);
        }
    }

    /** Reads {@code length} bytes, and returns the first few. */
    String readStartOf(int length, int most) throws IOException {
        await(length);
        byte[] start = new byte[Math.min(length, most)];
        received.get(received.position(), start).position(received.position() + length);
        return new String(start, ISO_8859_1);
    }

    /** Valid until the next read. */
    ByteBuffer read(int length) throws IOException {
        await(length);
        ByteBuffer bytes = received.slice(received.position(), length);
        received.position(received.position() + length);
        return bytes;
    }

    /** Reads a Redis array of bulk strings, and returns their number. */
    int skipArray() throws IOException {
        int count = readNumber();
        for (int i = 0; i < count; i++) {
            read(readNumber() + "\r\n".length());
        }
        return count;
    }

    /** A line of one character and a number. */
    private int readNumber() throws IOException {
        await(1);
        if (received.get() == '-') {
            throw new IOException("The server refused: " + readLine());
        }
        int number = 0;
        while (true) {
            await(2);
            byte next = received.get();
            if (next == '\r') {
                received.get();
                return number;
            }
            number = 10 * number + next - '0';
        }
    }

    /** Reads answers of {@code width} bytes, each with a 0 or 1 at {@code digitAt}, and counts the ones. */
    int countOnes(int answers, int width, int digitAt) throws IOException {
        await(1);
        if (received.get(received.position()) == '-') {
            throw new IOException("The server refused an item");
        }
        await(answers * width);
        int start = received.position() + digitAt;
        int ones = 0;
        int all = 0;
        for (int i = 0; i < answers; i++) {
            int digit = received.get(start + i * width) - '0';
            ones += digit;
            all |= digit;
        }
        if ((all & ~1) != 0) {
            throw new IOException("An answer is neither 0 nor 1");
        }
        received.position(received.position() + answers * width);
        return ones;
    }

    private void await(int bytes) throws IOException {
        while (received.remaining() < bytes) {
            int read = channel.read(received.compact());
            received.flip();
            if (read < 0) {
                throw new EOFException("The server closed the connection");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
