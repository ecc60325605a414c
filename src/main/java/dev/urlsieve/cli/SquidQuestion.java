package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Strings;
import com.google.common.base.Verify;
import dev.urlsieve.url.VisitedUrl;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line from Squid: {@code [channel] url ...}.
 *
 * @param channel with its space, or empty
 * @param readings what a server might take the URL for. None if it is unreadable
 */
record SquidQuestion(String channel, List<String> readings) {
    private static final Pattern LINE =
            Pattern.compile("(\\d+ )?(?:[A-Za-z][A-Za-z0-9+.-]*://)?([^/ ]*)([^ ]*).*", Pattern.DOTALL);
    private static final Pattern ESCAPED_IPV6 = Pattern.compile("(?i)^%5B(.*)%5D");

    /** Squid escapes what is unsafe but leaves '%' alone, so its escapes can't be told from the visitor's. */
    static SquidQuestion parse(String line) {
        Matcher parts = LINE.matcher(line);
        Verify.verify(parts.matches());
        String host = ESCAPED_IPV6.matcher(parts.group(2)).replaceFirst("[$1]");
        // For HTTPS there is only host:port.
        String target = parts.group(3).isEmpty() ? "/" : parts.group(3);
        byte[] url = VisitedUrl.joined(host, target);
        String channel = Strings.nullToEmpty(parts.group(1));
        if (url == null) {
            return new SquidQuestion(channel, List.of());
        }
        String whole = new String(url, ISO_8859_1);
        // It may have been a raw '#', at which some servers stop reading.
        int fragment = whole.indexOf("%23");
        return new SquidQuestion(channel, fragment < 0 ? List.of(whole) : List.of(whole, whole.substring(0, fragment)));
    }
}
