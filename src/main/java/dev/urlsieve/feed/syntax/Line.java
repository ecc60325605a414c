package dev.urlsieve.feed.syntax;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A line of a list, with one character for each byte.
 *
 * @param text without the white space around it and the comment after it
 */
record Line(String text, List<String> words, boolean isIndented, boolean hasComment) {
    private static final Pattern COMMENT = Pattern.compile("[ \\t][#!]");

    static Line of(String whole) {
        String trimmed = StringUtils.strip(whole, " \t");
        boolean isIndented = !whole.startsWith(trimmed);
        if (trimmed.indexOf(' ') < 0 && trimmed.indexOf('\t') < 0) {
            return new Line(trimmed, List.of(trimmed), isIndented, false);
        }
        Matcher comment = COMMENT.matcher(trimmed);
        boolean hasComment = comment.find();
        String text = hasComment ? StringUtils.stripEnd(trimmed.substring(0, comment.start()), " \t") : trimmed;
        return new Line(text, List.of(StringUtils.split(text, " \t")), isIndented, hasComment);
    }

    /** In any letter case. */
    boolean startsWith(String prefix) {
        return text.regionMatches(true, 0, prefix, 0, prefix.length());
    }
}
