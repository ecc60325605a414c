package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The URL that a proxy asks about, as the bytes it sent. The blacklist reads a URL as a browser does, but a visitor can
 * send what no browser would, and a server may take that for another page. Such a URL is unreadable, and so null.
 */
public final class VisitedUrl {
    private static final Pattern SCHEME = Pattern.compile("(?i)https?://");

    /** The parser drops tabs and all that follows a '#'. A server may keep them. */
    private static final CharMatcher NOT_IN_TARGET =
            CharMatcher.inRange('\0', ' ').or(CharMatcher.is('#')).precomputed();

    /** A comma is how proxies join repeated headers. */
    private static final CharMatcher NOT_IN_HOST =
            NOT_IN_TARGET.or(CharMatcher.anyOf("/\\?@,%")).precomputed();

    /** Servers differ on where it leads from beside "//", an escaped slash or a ';'. */
    private static final Pattern PARENT_SEGMENT = Pattern.compile("[/\\\\]\\.\\.(?![^/\\\\;])");

    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final int MAX_ESCAPE_DEPTH = 8;

    private VisitedUrl() {}

    public static byte @Nullable [] whole(String url) {
        Matcher scheme = SCHEME.matcher(url);
        int target = scheme.lookingAt() ? url.indexOf('/', scheme.end()) : -1;
        return target < 0 ? null : joined(url.substring(scheme.end(), target), url.substring(target));
    }

    public static byte @Nullable [] joined(String host, String target) {
        if (host.isEmpty() || NOT_IN_HOST.matchesAnyOf(host) || !hasOneReading(target)) {
            return null;
        }
        // Rules ignore the scheme. The text has one character for each byte.
        return ("http://" + host + target).getBytes(ISO_8859_1);
    }

    private static boolean hasOneReading(String target) {
        if (!target.startsWith("/") || NOT_IN_TARGET.matchesAnyOf(target)) {
            return false;
        }
        int query = target.indexOf('?');
        String path = query < 0 ? target : target.substring(0, query);
        return path.indexOf('\\') < 0 && !mayClimb(path);
    }

    private static boolean mayClimb(String path) {
        String decoded = path;
        for (int depth = 0; depth <= MAX_ESCAPE_DEPTH; depth++) {
            Matcher escapes = ESCAPE.matcher(decoded);
            if (!escapes.find()) {
                return PARENT_SEGMENT.matcher(decoded).find();
            }
            decoded = escapes.replaceAll(
                    escape -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
        }
        return true;
    }
}
