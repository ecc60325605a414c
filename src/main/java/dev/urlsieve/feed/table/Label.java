package dev.urlsieve.feed.table;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a file says of an entry, in a key, a column's name or another cell of its row. */
public enum Label {
    NONE,
    BLOCK,
    ALLOW,
    /** It is listed, but nothing is to be done about it. */
    INACTIVE;

    private static final String ALLOW_WORDS =
            "(white|allow|safe|pass)[-_ ]?list(ed|s)?|allow(ed|s)?|permit(ted)?|exceptions?|exclu(ded?|sions?)|trusted|unblock(ed)?";
    private static final String BLOCK_WORDS =
            "(black|block|deny)[-_ ]?list(ed|s)?|block(ed|s)?|deny|denied|(dis|not[-_ ])allow(ed)?";
    private static final Pattern ALLOW_VALUE = Pattern.compile("(?i)" + ALLOW_WORDS);
    private static final Pattern BLOCK_VALUE = Pattern.compile("(?i)" + BLOCK_WORDS);
    private static final Pattern ALLOW_NAME = inName(ALLOW_WORDS);
    private static final Pattern BLOCK_NAME = inName(BLOCK_WORDS);
    private static final Pattern YES = Pattern.compile("(?i)true|yes|y|x|1");
    private static final Pattern FLAG_PREFIX = Pattern.compile("(?i)^is[-_ ]?");
    static final int MAX_VALUE_CHARS = 16;

    /** Of the key or column that holds the entries. Its last word of either kind decides: "blocklist.exceptions". */
    static Label ofName(String name) {
        int block = lastEnd(BLOCK_NAME, name);
        int allow = lastEnd(ALLOW_NAME, name);
        return allow > block ? ALLOW : block >= 0 ? BLOCK : NONE;
    }

    /** Of another cell: "severity: noop", "action: allow" or "whitelisted: true". */
    static Label ofCell(String name, String value) {
        if (value.length() > MAX_VALUE_CHARS) {
            return NONE;
        }
        String word = YES.matcher(value).matches() ? FLAG_PREFIX.matcher(name).replaceFirst("") : value;
        if (word.equalsIgnoreCase("noop")) {
            return INACTIVE;
        }
        return ALLOW_VALUE.matcher(word).matches()
                ? ALLOW
                : BLOCK_VALUE.matcher(word).matches() ? BLOCK : NONE;
    }

    /** Of two labels, the one that is further from a block. */
    Label or(Label other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** A word ends at anything but a lower-case letter, so that allowedDomains has one. */
    private static Pattern inName(String words) {
        return Pattern.compile("(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:" + words + ")(?![a-z])");
    }

    private static int lastEnd(Pattern words, String name) {
        return words.matcher(name).results().mapToInt(MatchResult::end).max().orElse(-1);
    }
}
