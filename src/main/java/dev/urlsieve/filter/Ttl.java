package dev.urlsieve.filter;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time to live such as "7d". It keeps its spelling, but equals any other of the same length. */
public final class Ttl {
    private static final Pattern FORM = Pattern.compile("([0-9]{1,10})(ms|s|m|h|d|w)");
    private static final Map<String, Duration> UNITS = Map.of(
            "ms", Duration.ofMillis(1),
            "s", Duration.ofSeconds(1),
            "m", Duration.ofMinutes(1),
            "h", Duration.ofHours(1),
            "d", Duration.ofDays(1),
            "w", Duration.ofDays(7));
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private final String text;
    private final long millis;

    private Ttl(String text, long millis) {
        this.text = text;
        this.millis = millis;
    }

    public static Ttl parse(String text) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        Duration length = form.matches()
                ? UNITS.getOrDefault(form.group(2), Duration.ZERO).multipliedBy(Long.parseLong(form.group(1)))
                : Duration.ZERO;
        if (length.compareTo(SHORTEST) < 0 || length.compareTo(LONGEST) > 0) {
            throw Refusal.invalid("ttl must be from 1s to 36500d: a whole number and one of ms, s, m, h, d, w. Not '"
                    + Refusal.excerpt(text) + "'.");
        }
        return new Ttl(form.group(), length.toMillis());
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
