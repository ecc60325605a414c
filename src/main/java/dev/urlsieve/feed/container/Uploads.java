package dev.urlsieve.feed.container;

import com.google.common.base.Throwables;
import dev.urlsieve.filter.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.charset.CharacterCodingException;
import org.tukaani.xz.MemoryLimitException;

/** Turns what can go wrong with an upload into refusals. */
public final class Uploads {
    private Uploads() {}

    public static Refusal unreadable(IOException failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof SocketTimeoutException) {
            return new Refusal(Refusal.Kind.TOO_SLOW, "The upload stalled. Send it again.");
        }
        if (cause instanceof CharacterCodingException) {
            return Refusal.invalid("The text is not in the encoding that it claims. Save it as UTF-8.");
        }
        if (cause instanceof MemoryLimitException) {
            return Refusal.invalid("The xz data needs a dictionary of over 64 MiB. Pack it at a lower level.");
        }
        if (cause instanceof EOFException) {
            return Refusal.invalid("The upload or its compressed data is cut off. Send the whole file.");
        }
        return Refusal.invalid("The upload is damaged (" + cause.getMessage() + "). Send it again.");
    }
}
