package dev.urlsieve.http;

import dev.urlsieve.config.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Ends an upload that only trickles, which the time-out on each read would let hold its memory for days. Time spent
 * waiting for bytes draws on a credit, and bytes that arrive restore it.
 */
final class SteadyUpload extends ProxyInputStream {
    private static final long NANOS_PER_BYTE = Duration.ofSeconds(1).toNanos() / Limits.SLOWEST_BYTES_PER_SECOND;

    private final long maxCreditNanos;
    private long creditNanos;
    private long readStart;

    SteadyUpload(InputStream in, Duration patience) {
        super(in);
        maxCreditNanos = patience.toNanos();
        creditNanos = maxCreditNanos;
    }

    @Override
    protected void beforeRead(int length) {
        readStart = System.nanoTime();
    }

    @Override
    protected void afterRead(int length) throws IOException {
        creditNanos = Math.min(maxCreditNanos, creditNanos - (System.nanoTime() - readStart) + length * NANOS_PER_BYTE);
        if (creditNanos < 0 && length >= 0) {
            throw new SocketTimeoutException();
        }
    }
}
