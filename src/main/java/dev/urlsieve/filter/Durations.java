package dev.urlsieve.filter;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a length of time such as "7d". */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("([0-9]{1,10})(ms|s|m|h|d|w)");
    private static final Map<String, Duration> UNITS = Map.of(
            "ms", Duration.ofMillis(1),
            "s", Duration.ofSeconds(1),
            "m", Duration.ofMinutes(1),
            "h", Duration.ofHours(1),
            "d", Duration.ofDays(1),
            "w", Duration.ofDays(7));

    private Durations() {}

    /** The bounds are written as a caller would. */
    public static Duration between(String field, String text, String least, String most) {
        Duration length = parse(text);
        if (length == null || length.compareTo(parse(least)) < 0 || length.compareTo(parse(most)) > 0) {
            throw Refusal.invalid("%s must be from %s to %s: a whole number and one of ms, s, m, h, d, w. Not '%s'."
                    .formatted(field, least, most, Refusal.excerpt(text)));
        }
        return length;
    }

    /** In the largest unit, up to days, that it is a whole number of. */
    public static String format(Duration length) {
        for (String unit : List.of("d", "h", "m", "s")) {
            long millis = requireNonNull(UNITS.get(unit)).toMillis();
            if (length.toMillis() % millis == 0) {
                return length.toMillis() / millis + unit;
            }
        }
        return length.toMillis() + "ms";
    }

    private static @Nullable Duration parse(String text) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        return form.matches()
                ? UNITS.getOrDefault(form.group(2), Duration.ZERO).multipliedBy(Long.parseLong(form.group(1)))
                : null;
    }
}
