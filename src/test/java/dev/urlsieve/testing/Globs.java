package dev.urlsieve.testing;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

public final class Globs {
    private Globs() {}

    /** Adblock Plus's own way to match: by a regular expression on the whole URL. */
    public static Pattern asRegex(String glob) {
        StringBuilder regex = new StringBuilder(glob.startsWith("||") ? "^https?://([^/]*\\.)?" : "");
        for (char c : StringUtils.strip(glob, "|").toCharArray()) {
            regex.append(c == '*' ? ".*" : c == '^' ? "([^\\w.%-]|$)" : Pattern.quote(String.valueOf(c)));
        }
        return Pattern.compile(regex + (glob.endsWith("|") ? "$" : ""), Pattern.CASE_INSENSITIVE);
    }
}
