package dev.urlsieve.feed.table;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a file says of an entry: in a key, a heading, a column's name or another cell of its row. */
public enum Label {
    NONE,
    BLOCK,
    ALLOW,
    /** It is listed, but nothing is to be done about it. */
    INACTIVE;

    static final int MAX_VALUE_CHARS = 16;

    /** Plain enough to count in a column with no name. */
    private static final String PLAIN_ALLOW = "(white|allow)[-_ ]?list(ed|s)?|allow(ed|s)?";

    private static final String ALLOW_WORDS = PLAIN_ALLOW
            + "|(safe|pass)[-_ ]?list(ed|s)?|permit(ted)?|exceptions?|exclu(ded?|sions?)|trusted|unblock(ed)?|liste_blanche";
    private static final String BLOCK_WORDS =
            "(black|block|deny)[-_ ]?list(ed|s)?|block(ed|s)?|deny|denied|(dis|not[-_ ])allow(ed)?";
    private static final Pattern PLAIN_ALLOW_VALUE = Pattern.compile("(?i)" + PLAIN_ALLOW);
    private static final Pattern ALLOW_VALUE = Pattern.compile("(?i)(is[-_ ]?)?(" + ALLOW_WORDS + ")");
    private static final Pattern BLOCK_VALUE = Pattern.compile("(?i)(is[-_ ]?)?(" + BLOCK_WORDS + ")");
    private static final Pattern ALLOW_NAME = inName(ALLOW_WORDS);
    private static final Pattern BLOCK_NAME = inName(BLOCK_WORDS);

    /** Tags, comments and reporters' names are often written by strangers, and must not unblock anything. */
    private static final Pattern VERDICT_COLUMN = Pattern.compile(
            "(?i)\\d*|(\\w+[-_ ]|action\\.|rule\\.)?(action|category|decision|kind|list|mode|policy|rule|severity|status|type|verdict)");

    private static final Pattern YES = Pattern.compile("(?i)true|yes|y|x|1");
    private static final Pattern NO = Pattern.compile("(?i)false|no|n|0");
    private static final Pattern SECTION = Pattern.compile("\\[([A-Za-z][\\w -]*+)\\]");

    /** Of what holds the entries, such as a key or a file. Its last word of either kind decides: "blocklist.exceptions". */
    public static Label ofName(String name) {
        int block = lastEnd(BLOCK_NAME, name);
        int allow = lastEnd(ALLOW_NAME, name);
        return allow > block ? ALLOW : block >= 0 ? BLOCK : NONE;
    }

    /** Of a line such as "[whitelist]". Null for any other. */
    static @Nullable Label ofSection(String line) {
        Matcher section = SECTION.matcher(line);
        return section.matches() ? ofName(section.group(1)) : null;
    }

    /** Of the words beside an entry, in a row with no header. */
    static Label ofWords(String words) {
        return Stream.of(StringUtils.split(StringUtils.substringBefore(words, '#'), " \t,"))
                .map(word -> ofCell("", word))
                .reduce(NONE, Label::or);
    }

    /** Of another cell: "severity: noop", "action: allow", "whitelisted: true" or "blocked: false". */
    static Label ofCell(String name, String value) {
        if (value.length() > MAX_VALUE_CHARS) {
            return NONE;
        }
        if (YES.matcher(value).matches()) {
            return ofWord(name, ALLOW_VALUE);
        }
        if (NO.matcher(value).matches()) {
            return ofWord(name, ALLOW_VALUE) == BLOCK ? INACTIVE : NONE;
        }
        boolean isUnnamed = name.isEmpty() || StringUtils.isNumeric(name);
        return VERDICT_COLUMN.matcher(name).matches()
                ? ofWord(value, isUnnamed ? PLAIN_ALLOW_VALUE : ALLOW_VALUE)
                : NONE;
    }

    /** Of two labels, the one that is further from a block. */
    Label or(Label other) {
        return compareTo(other) >= 0 ? this : other;
    }

    private static Label ofWord(String word, Pattern allowWords) {
        if (word.equalsIgnoreCase("noop")) {
            return INACTIVE;
        }
        return allowWords.matcher(word).matches()
                ? ALLOW
                : BLOCK_VALUE.matcher(word).matches() ? BLOCK : NONE;
    }

    /** A word ends at anything but a lower-case letter, so that allowedDomains has one. */
    private static Pattern inName(String words) {
        return Pattern.compile("(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:" + words + ")(?![a-z])");
    }

    private static int lastEnd(Pattern words, String name) {
        return words.matcher(name).results().mapToInt(MatchResult::end).max().orElse(-1);
    }
}
