package dev.urlsieve.resp;

import com.google.common.base.Ascii;
import dev.urlsieve.engine.Operation;
import org.jspecify.annotations.Nullable;

/** The commands that the port knows, with their least and most words, and what the engine is asked for. */
enum Verb {
    BF_EXISTS(3, 3, Operation.CHECK),
    BF_ADD(3, 3, Operation.ADD),
    BF_MEXISTS(3, Verb.ANY, Operation.CHECK),
    BF_MADD(3, Verb.ANY, Operation.ADD),
    BF_INSERT(4, Verb.ANY, Operation.ADD),
    BF_RESERVE(4, 7, Operation.ADMINISTER),
    BF_CARD(2, 2, Operation.DESCRIBE),
    BF_INFO(2, 3, Operation.DESCRIBE),
    EXISTS(2, Verb.ANY, Operation.DESCRIBE),
    TYPE(2, 2, Operation.DESCRIBE),
    DEL(2, Verb.ANY, Operation.ADMINISTER),
    PING(1, 2, Operation.DESCRIBE),
    ECHO(2, 2, Operation.DESCRIBE),
    SELECT(2, 2, Operation.DESCRIBE),
    CLIENT(2, Verb.ANY, Operation.DESCRIBE),
    MULTI(1, 1, Operation.DESCRIBE),
    EXEC(1, 1, Operation.DESCRIBE),
    DISCARD(1, 1, Operation.DESCRIBE),
    AUTH(2, 3, null),
    HELLO(1, Verb.ANY, null),
    QUIT(1, Verb.ANY, null),
    UNKNOWN(1, Verb.ANY, null);

    private static final int ANY = Integer.MAX_VALUE;
    private static final Verb[] ALL = values();

    final String word = Ascii.toLowerCase(name().replace('_', '.'));
    final @Nullable Operation operation;

    private final int leastWords;
    private final int mostWords;

    Verb(int leastWords, int mostWords, @Nullable Operation operation) {
        this.leastWords = leastWords;
        this.mostWords = mostWords;
        this.operation = operation;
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
