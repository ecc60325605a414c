package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.feed.container.Compression;
import dev.urlsieve.feed.container.TextOnly;
import dev.urlsieve.feed.container.TextStreams;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads ahead on a thread of its own, and hands over all the whole lines that have come. So batches are large while
 * input is quick, a lone line goes at once, and memory is constant.
 */
final class LineInput {
    /** Longer than the service lets any URL be. A line that fills it loses its end. */
    private static final int BUFFER_BYTES = 2 << 20;

    private static final int READ_BYTES = 64 << 10;
    private static final int MOST_LINES = 50_000;
    private static final int TOO_LARGE = 413;

    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int length;
    private boolean isSkippingLine;
    private boolean hasEnded;
    private @Nullable Throwable failure;

    private LineInput() {}

    /**
     * A batch that the service finds too large is given again in smaller ones.
     *
     * @param decode whether to read the input as the service reads an upload, and not byte for byte
     */
    static void forEachBatch(InputStream raw, boolean decode, IOConsumer<Lines> consumer)
            throws IOException, InterruptedException {
        InputStream in = decode ? new TextOnly(TextStreams.decode(Compression.unpack(raw, bytes -> {}), UTF_8)) : raw;
        LineInput input = new LineInput();
        Thread reader = new Thread(() -> input.fillFrom(in), "input");
        reader.setDaemon(true);
        reader.start();
        int mostLines = MOST_LINES;
        long number = 1;
        for (byte[] text = input.take(); text.length > 0; text = input.take()) {
            Lines lines = Lines.of(text, number, decode);
            for (int at = 0; at < lines.size(); ) {
                Lines batch = lines.slice(at, Math.min(lines.size(), at + mostLines));
                try {
                    consumer.accept(batch);
                    at += batch.size();
                } catch (Failure refused) {
                    if (refused.status != TOO_LARGE || batch.size() == 1) {
                        throw refused;
                    }
                    mostLines = batch.size() / 2;
                }
            }
            number += lines.size();
        }
    }

    private void fillFrom(InputStream in) {
        byte[] chunk = new byte[READ_BYTES];
        try {
            for (int count; (count = in.read(chunk)) >= 0; ) {
                for (int at = 0; at < count; ) {
                    at = append(chunk, at, count);
                }
            }
            end(null);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            end(e);
        }
    }

    /** Returns how far it got. */
    private synchronized int append(byte[] chunk, int from, int to) throws InterruptedException {
        while (length == buffer.length) {
            wait();
        }
        if (isSkippingLine) {
            int ending = ByteScan.indexOfEither(chunk, from, to, '\n', '\r');
            isSkippingLine = ending == to;
            return ending;
        }
        int count = Math.min(to - from, buffer.length - length);
        System.arraycopy(chunk, from, buffer, length, count);
        length += count;
        notifyAll();
        return from + count;
    }

    private synchronized void end(@Nullable Throwable cause) {
        failure = cause;
        hasEnded = true;
        notifyAll();
    }

    /** Empty at the end. */
    private synchronized byte[] take() throws InterruptedException {
        int cut;
        while ((cut = wholeLinesEnd()) == 0 && !hasEnded) {
            if (length == buffer.length) {
                // The line's own ending follows what is kept of it.
                isSkippingLine = buffer[length - 1] != '\r';
                length -= READ_BYTES;
                buffer[length - 1] = isSkippingLine ? buffer[length - 1] : (byte) '\r';
                notifyAll();
            }
            wait();
        }
        if (cut == 0 && failure instanceof Refusal) {
            throw new Failure("The input is not lines of text. For an archive, use import.");
        }
        if (cut == 0 && failure != null) {
            throw new Failure("The input can't be read to its end (" + failure + ").");
        }
        if (cut == 0) {
            cut = length;
        }
        byte[] text = Arrays.copyOf(buffer, cut);
        length -= cut;
        System.arraycopy(buffer, cut, buffer, 0, length);
        notifyAll();
        return text;
    }

    /** A CR ends a line only once what follows it is known to be no LF. */
    private int wholeLinesEnd() {
        for (int at = length - 1; at >= 0; at--) {
            if (buffer[at] == '\n' || (buffer[at] == '\r' && at + 1 < length && buffer[at + 1] != '\r')) {
                return at + 1;
            }
        }
        return 0;
    }
}
