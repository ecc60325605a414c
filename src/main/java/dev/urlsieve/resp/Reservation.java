package dev.urlsieve.resp;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Range;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.urlsieve.config.Settings;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Normalize;
import org.jspecify.annotations.Nullable;

/** The filter that a command asks for. Its errors are worded as RedisBloom's, which differ by command. */
final class Reservation {
    private long capacity;
    private double rate;
    private @Nullable Integer expansion;
    private boolean isNonScaling;
    private boolean mayCreate = true;

    Reservation(Settings.Resp defaults) {
        capacity = defaults.expectedInsertions();
        rate = defaults.falsePositiveRate();
    }

    void readReserve(Command command) {
        readRate(command.word(2), "ERR bad error rate");
        readCapacity(command.word(3), "ERR bad capacity");
        for (int word = 4; word < command.size; word++) {
            if (command.is(word, "nonscaling")) {
                isNonScaling = true;
            } else if (command.is(word, "expansion")) {
                readExpansion(valueAt(command, ++word), "ERR bad expansion");
            } else {
                throw new ErrorReply("ERR syntax error");
            }
        }
        if (isNonScaling && requireNonNullElse(expansion, 0) > 0) {
            throw new ErrorReply("Nonscaling filters cannot expand");
        }
    }

    /** Returns the place of the first item. */
    int readInsert(Command command) {
        for (int word = 2; word < command.size - 1; word++) {
            switch (Ascii.toLowerCase(command.word(word))) {
                case "items" -> {
                    return word + 1;
                }
                case "capacity" -> readCapacity(command.word(++word), "Bad capacity");
                case "error" -> readRate(command.word(++word), "Bad error rate");
                case "expansion" -> readExpansion(command.word(++word), "Bad expansion");
                case "nonscaling" -> isNonScaling = true;
                case "nocreate" -> mayCreate = false;
                default -> throw new ErrorReply("Unknown argument received");
            }
        }
        throw command.verb.wrongNumberOfWords();
    }

    boolean mayCreate() {
        return mayCreate;
    }

    FilterSettings settings() {
        return FilterSettings.of(new FilterRequest(
                FilterKind.DEDUP.toString(),
                capacity,
                Math.min(rate, FilterKind.DEDUP.loosestRate),
                null,
                Normalize.NONE.toString(),
                null,
                null,
                null,
                null,
                isNonScaling ? Integer.valueOf(0) : expansion,
                null));
    }

    private void readRate(String text, String error) {
        rate = within(Doubles.tryParse(text), Range.closedOpen(FilterSettings.TIGHTEST_RATE, 1.0), error);
    }

    private void readCapacity(String text, String error) {
        capacity = within(Longs.tryParse(text), Range.atLeast(1L), error);
    }

    private void readExpansion(String text, String error) {
        expansion = within(Ints.tryParse(text), Range.closed(0, FilterSettings.MAX_EXPANSION), error);
    }

    private static String valueAt(Command command, int word) {
        return word < command.size ? command.word(word) : "";
    }

    private static <N extends Comparable<N>> N within(@Nullable N value, Range<N> allowed, String error) {
        if (value == null || !allowed.contains(value)) {
            throw new ErrorReply(error);
        }
        return value;
    }
}
