package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteScan;
import java.util.regex.Pattern;

/** A browser would read a pasted list as one URL, and so give one answer for what are many pages. */
public final class SeveralUrls {
    private static final Pattern SECOND_URL = Pattern.compile(
            "(?i)\\s[<\"']?(?:(?:h[tx]{2}ps?|ftp|wss?)\\[?:\\]?//|www\\.\\w)|^[\\w-]++\\.[\\w.-]++\\s++[\\w-]++\\.[a-z]{2}");

    private SeveralUrls() {}

    /** Takes text with no white space around it. */
    public static void refuse(byte[] text, int from, int to) throws InvalidUrlException {
        boolean hasSpace =
                ByteScan.indexOfEither(text, from, to, ' ', '\t') < to || ByteScan.indexOfLineEnd(text, from, to) < to;
        if (hasSpace
                && SECOND_URL
                        .matcher(new String(text, from, to - from, ISO_8859_1))
                        .find()) {
            throw new InvalidUrlException("these are several URLs run together; send each as an item of its own");
        }
    }
}
