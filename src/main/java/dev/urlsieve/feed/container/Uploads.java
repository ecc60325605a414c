package dev.urlsieve.feed.container;

import com.google.common.base.Throwables;
import dev.urlsieve.filter.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.nio.charset.CharacterCodingException;
import java.util.function.Supplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.tukaani.xz.MemoryLimitException;

/** Turns what can go wrong with an upload into refusals. */
public final class Uploads {
    private Uploads() {}

    /** A stream that throws {@code tooLarge} once it is known to be longer than {@code maxBytes}. */
    public static InputStream limited(InputStream in, long maxBytes, Supplier<Refusal> tooLarge) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(maxBytes + 1)
                .setOnMaxCount((max, count) -> {
                    throw tooLarge.get();
                })
                .get();
    }

    public static Refusal unreadable(IOException failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof SocketTimeoutException) {
            return new Refusal(Refusal.Kind.TOO_SLOW, "The upload stalled. Send it again.");
        }
        if (cause instanceof CharacterCodingException) {
            return Refusal.invalid("The text is not in the encoding that it claims. Save it as UTF-8.");
        }
        if (cause instanceof MemoryLimitException) {
            return Refusal.invalid("The xz data needs a dictionary of over 64 MiB. Pack it with xz -9 or less.");
        }
        if (cause instanceof EOFException) {
            return Refusal.invalid("The upload or its compressed data is cut off. Send the whole file.");
        }
        return Refusal.invalid("The upload is damaged (" + cause.getMessage() + "). Send it again.");
    }
}
