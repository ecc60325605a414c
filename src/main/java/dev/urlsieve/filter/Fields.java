package dev.urlsieve.filter;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and checks the values of a request's fields, with refusals that name the field. */
public final class Fields {
    /** Of a filter, a source, a policy or a key. */
    public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}");

    private Fields() {}

    public static <E extends Enum<E>> E choice(String field, @Nullable String value, E byDefault) {
        if (value == null) {
            return byDefault;
        }
        E[] choices = byDefault.getDeclaringClass().getEnumConstants();
        for (E choice : choices) {
            if (choice.toString().equalsIgnoreCase(value)) {
                return choice;
            }
        }
        String allowed = Arrays.stream(choices).map(String::valueOf).collect(Collectors.joining(", "));
        throw Refusal.invalid("%s must be one of %s, not '%s'.".formatted(field, allowed, Refusal.excerpt(value)));
    }

    public static String name(String owner, String name) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "A %s's name must match %s, and '%s' doesn't.".formatted(owner, NAME, Refusal.excerpt(name)));
        }
        return name;
    }

    public static boolean isTrue(String field, @Nullable String value) {
        if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw Refusal.invalid("%s must be true or false, not '%s'.".formatted(field, Refusal.excerpt(value)));
        }
        return Boolean.parseBoolean(value);
    }

    public static @Nullable Long wholeNumber(String field, @Nullable String text) {
        return number(field, text, "a whole number", BigDecimal::longValueExact);
    }

    public static <N> @Nullable N number(
            String field, @Nullable String text, String what, Function<BigDecimal, N> convert) {
        try {
            return text == null ? null : convert.apply(new BigDecimal(text));
        } catch (NumberFormatException | ArithmeticException e) {
            throw Refusal.invalid("%s must be %s, not '%s'.".formatted(field, what, Refusal.excerpt(text)));
        }
    }

    public static <N extends Comparable<N>> N between(String field, N value, N least, N most) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw Refusal.invalid("%s must be from %s to %s, not %s.".formatted(field, least, most, value));
        }
        return value;
    }
}
