package dev.urlsieve.blacklist.match;

import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a check asks, besides its URLs.
 *
 * @param policy null for all rules
 * @param isGuess by item: it may not be meant as a URL, so only a rule that names its host blocks it
 * @param memory is told what the explanations take, and may refuse
 */
public record Check(Detail detail, @Nullable String policy, IntPredicate isGuess, LongConsumer memory) {
    public static final IntPredicate NO_GUESSES = item -> false;

    public enum Detail {
        NONE,
        /** The rule that decides. */
        RULE,
        /** Every rule that applies, too. */
        MATCHES
    }

    public Check(Detail detail) {
        this(detail, null, NO_GUESSES, bytes -> {});
    }
}
