package dev.urlsieve.storage.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far the service's steady clock is behind the wall clock, after that was stepped ahead. The next start would
 * otherwise take the step for downtime, and erase filters with a ttl.
 */
public final class ClockLag {
    private static final Logger LOG = LoggerFactory.getLogger(ClockLag.class);
    private static final Duration NOTICEABLE = Duration.ofSeconds(10);

    private final Path file;
    private final Disk disk;
    private final Duration atStart;
    private Duration saved;

    ClockLag(Path file, Disk disk) throws IOException {
        this.file = file;
        this.disk = disk;
        try {
            atStart = Files.exists(file) ? Duration.parse(Files.readString(file).strip()) : Duration.ZERO;
        } catch (DateTimeParseException e) {
            throw new DamagedFileException(file, "it holds no duration; delete it to take the wall clock as it is");
        }
        saved = atStart;
    }

    public Duration atStart() {
        return atStart;
    }

    /** From one thread. */
    public void note(Duration measured) {
        Duration lag = measured.compareTo(NOTICEABLE) < 0 ? Duration.ZERO : measured;
        if (lag.minus(saved).abs().compareTo(NOTICEABLE) >= 0) {
            try {
                disk.replace(file, out -> out.write(lag.toString().getBytes(US_ASCII)));
                saved = lag;
                LOG.warn("The wall clock was stepped. The next start stays {} behind it, as {} says.", lag, file);
            } catch (IOException e) {
                LOG.debug("{} will be written later: {}", file, e.toString());
            }
        }
    }
}
