package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteScan;
import java.util.regex.Pattern;

/** A browser would read a pasted list as one URL, and so give one answer for what are many pages. */
public final class SeveralUrls {
    /** The second is a no-break space, in UTF-8. */
    private static final String SPACE = "(?:\\s|\\xC2\\xA0)";

    private static final String NAME = "[\\w-]++(?:\\.[\\w-]++)++";

    /** A file's name can look like a host's, so that counts only with a path, on a new line, or after a host alone. */
    private static final Pattern SECOND_URL = Pattern.compile("(?i)"
            + SPACE + "[<\"']?(?:(?:h[tx]{2}ps?|ftp|wss?)\\[?:\\]?//|www\\.\\w|" + NAME + "(?<=[a-z])/)"
            + "|[\\r\\n]" + NAME
            + "|^" + NAME + "\\s++[\\w-]++\\.[a-z]{2}");

    private SeveralUrls() {}

    /** Takes text with no white space around it. */
    public static void refuse(byte[] text, int from, int to) throws InvalidUrlException {
        boolean mayHaveSpace =
                ByteScan.indexOf(text, from, to, ' ') < to || ByteScan.indexOfUnprintable(text, from, to) < to;
        if (mayHaveSpace
                && SECOND_URL
                        .matcher(new String(text, from, to - from, ISO_8859_1))
                        .find()) {
            throw new InvalidUrlException("these are several URLs run together; send each as an item of its own");
        }
    }
}
