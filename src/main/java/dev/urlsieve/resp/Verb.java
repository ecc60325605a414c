package dev.urlsieve.resp;

import com.google.common.base.Ascii;
import dev.urlsieve.access.Role;
import org.jspecify.annotations.Nullable;

/** The commands that the port knows, with their least and most words, and the role that each needs. */
enum Verb {
    BF_EXISTS(3, 3, Role.READ),
    BF_ADD(3, 3, Role.WRITE),
    BF_MEXISTS(3, Verb.ANY, Role.READ),
    BF_MADD(3, Verb.ANY, Role.WRITE),
    BF_INSERT(4, Verb.ANY, Role.WRITE),
    BF_RESERVE(4, 7, Role.ADMIN),
    BF_CARD(2, 2, Role.READ),
    BF_INFO(2, 3, Role.READ),
    EXISTS(2, Verb.ANY, Role.READ),
    TYPE(2, 2, Role.READ),
    DEL(2, Verb.ANY, Role.ADMIN),
    PING(1, 2, Role.READ),
    ECHO(2, 2, Role.READ),
    SELECT(2, 2, Role.READ),
    CLIENT(2, Verb.ANY, Role.READ),
    MULTI(1, 1, Role.READ),
    EXEC(1, 1, Role.READ),
    DISCARD(1, 1, Role.READ),
    AUTH(2, 3, null),
    HELLO(1, Verb.ANY, null),
    QUIT(1, Verb.ANY, null),
    UNKNOWN(1, Verb.ANY, null);

    private static final int ANY = Integer.MAX_VALUE;
    private static final Verb[] ALL = values();

    final String word = Ascii.toLowerCase(name().replace('_', '.'));
    final @Nullable Role role;

    private final int leastWords;
    private final int mostWords;

    Verb(int leastWords, int mostWords, @Nullable Role role) {
        this.leastWords = leastWords;
        this.mostWords = mostWords;
        this.role = role;
    }

    static Verb of(Command command) {
        for (Verb verb : ALL) {
            if (command.is(0, verb.word)) {
                return verb;
            }
        }
        return UNKNOWN;
    }

    boolean takes(int words) {
        return words >= leastWords && words <= mostWords;
    }

    boolean adds() {
        return this == BF_ADD || this == BF_MADD || this == BF_INSERT;
    }

    /** Whether a filter's name is followed by items and nothing else. */
    boolean takesOnlyItems() {
        return compareTo(BF_MADD) <= 0;
    }

    boolean namesFilters() {
        return compareTo(DEL) <= 0;
    }

    ErrorReply wrongNumberOfWords() {
        return new ErrorReply("ERR wrong number of arguments for '" + word + "' command");
    }
}
