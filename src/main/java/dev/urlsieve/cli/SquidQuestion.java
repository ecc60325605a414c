package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Strings;
import com.google.common.base.Verify;
import dev.urlsieve.url.VisitedUrl;
import java.util.ArrayList;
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
    static final int MOST_READINGS = 16;

    /** For HTTPS there is only host:port. With "/", a rule for the front page would decide for the whole host. */
    private static final String TUNNEL_PATH = "/.urlsieve-tunnel";

    private static final Pattern ESCAPED_BACKSLASH_IN_PATH = Pattern.compile("[^?]*%5C");
    private static final Pattern LINE =
            Pattern.compile("(\\d+ )?(?:[A-Za-z][A-Za-z0-9+.-]*://)?([^/ ]*)([^ ]*).*", Pattern.DOTALL);
    private static final Pattern ESCAPED_IPV6 = Pattern.compile("(?i)^%5B(.*)%5D");

    /** Squid escapes what is unsafe but leaves '%' alone, so its escapes can't be told from the visitor's. */
    static SquidQuestion parse(String line) {
        Matcher parts = LINE.matcher(line);
        Verify.verify(parts.matches());
        String host = ESCAPED_IPV6.matcher(parts.group(2)).replaceFirst("[$1]");
        String target = parts.group(3).isEmpty() ? TUNNEL_PATH : parts.group(3);
        byte[] url = VisitedUrl.joined(host, target);
        return new SquidQuestion(
                Strings.nullToEmpty(parts.group(1)), url == null ? List.of() : readings(new String(url, ISO_8859_1)));
    }

    /** A %23 may have been a raw '#', at which some servers stop, and a %5C a backslash, which some take for '/'. */
    private static List<String> readings(String url) {
        List<String> readings = new ArrayList<>(List.of(url));
        for (int at = url.indexOf("%23"); at >= 0; at = url.indexOf("%23", at + 1)) {
            if (readings.size() == MOST_READINGS) {
                return List.of();
            }
            readings.add(url.substring(0, at));
        }
        return ESCAPED_BACKSLASH_IN_PATH.matcher(url).lookingAt() ? List.of() : readings;
    }
}
