package dev.urlsieve.filter;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A time to live such as "7d". It keeps its spelling, but equals any other of the same length. */
public final class Ttl {

    private final String text;
    private final long millis;

    private Ttl(String text, long millis) {
        this.text = text;
        this.millis = millis;
    }

    public static Ttl parse(String text) {
        return new Ttl(
                text.strip().toLowerCase(Locale.ROOT),
                Durations.between("ttl", text, "1s", "36500d").toMillis());
    }

    public long millis() {
        return millis;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ttl ttl && ttl.millis == millis;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(millis);
    }

    @Override
    public String toString() {
        return text;
    }
}
