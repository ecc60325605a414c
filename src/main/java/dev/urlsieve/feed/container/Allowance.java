package dev.urlsieve.feed.container;

import dev.urlsieve.filter.Meter;
import dev.urlsieve.filter.Refusal;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/**
 * What unpacking one file may take.
 *
 * @param maxBytes both packed and unpacked
 * @param setting the one that raises that
 * @param memory is told of each large allocation first, and may refuse
 */
public record Allowance(long maxBytes, String setting, Path tempFolder, LongConsumer memory) {
    public Refusal tooLarge() {
        return Refusal.tooLarge("The file is over %d bytes, unpacked. Split it, or raise urlsieve.limits.%s."
                .formatted(maxBytes, setting));
    }

    InputStream limit(InputStream in) {
        return new Meter(in).allow(maxBytes, this::tooLarge);
    }
}
