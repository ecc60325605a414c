package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.bytes.ByteScan;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes the spellings with which reports make a URL unclickable, and the brackets that mail puts around one. */
public final class Defanged {
    private static final Pattern BRACKETED =
            Pattern.compile("(?s)<(.+)>|\\((?=\\w+\\[?:)(.+)\\)|\\[(?=\\w+\\[?:\\]?//)(.+)\\]");
    private static final Pattern SCHEME = Pattern.compile("(?i)^hxxp(?=s?:)");
    private static final Pattern SIGN = Pattern.compile("(?i)\\[(?:([.:/]|://)|dot)\\]");

    /** In a path these are ordinary text. */
    private static final Pattern DOT_IN_HOST = Pattern.compile("(?i)\\((?:\\.|dot)\\)|\\{(?:\\.|dot)\\}");

    private static final Pattern UP_TO_PATH = Pattern.compile("(?:\\w++:/*+)?[^/?#]*+");

    private Defanged() {}

    /** A quick test, which may say yes wrongly. */
    static boolean mightBe(byte[] text, int from, int to) {
        int start = from;
        while (start < to && text[start] >= 0 && text[start] <= ' ') {
            start++;
        }
        return (to - start > 1 && (text[start] == '<' || Ascii.toLowerCase(text[start + 1]) == 'x'))
                || ByteScan.indexOfEither(text, start, to, '[', '(') < to
                || ByteScan.indexOf(text, start, to, '{') < to;
    }

    /** Returns one character for each byte, with no white space around them. */
    public static String restore(byte[] text, int from, int to) {
        String url = new String(text, from, to - from, ISO_8859_1).trim();
        if (!mightBe(text, from, to)) {
            return url;
        }
        if (BRACKETED.matcher(url).matches()) {
            url = url.substring(1, url.length() - 1).trim();
        }
        url = SIGN.matcher(url).replaceAll(sign -> requireNonNullElse(sign.group(1), "."));
        url = UP_TO_PATH
                .matcher(url)
                .replaceFirst(start -> Matcher.quoteReplacement(
                        DOT_IN_HOST.matcher(start.group()).replaceAll(".")));
        return SCHEME.matcher(url).replaceFirst("http");
    }
}
