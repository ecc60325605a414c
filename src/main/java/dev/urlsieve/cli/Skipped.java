package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.util.function.Supplier;

/** Tells of the first few items that were passed over, and counts them all. */
final class Skipped {
    private static final int MOST_LISTED = 10;

    private long count;

    synchronized void note(Supplier<String> what) {
        if (++count <= MOST_LISTED) {
            Terminal.warn("Skipped " + what.get());
        }
    }

    void noteLine(Lines lines, int line, Supplier<String> reason) {
        String text = lines.get(line, UTF_8);
        if (!text.isBlank()) {
            note(() ->
                    "line " + (lines.firstNumber + line) + ", '" + Refusal.excerpt(text) + "': " + reason.get() + ".");
        }
    }

    synchronized long count() {
        return count;
    }

    synchronized void summarize() {
        if (count > MOST_LISTED) {
            Terminal.warn("Skipped " + (count - MOST_LISTED) + " more.");
        }
    }
}
