package dev.urlsieve.url;

import java.util.regex.Pattern;

/** Keeps user names and passwords out of what is stored or shown. */
public final class Credentials {
    /** Loose, because an opaque key can be a URL in any spelling. With no scheme, it takes a password. */
    private static final Pattern USER_INFO =
            Pattern.compile("^(\\s*+(?:(?i:https?|ftp|wss?):[/\\\\]*+|(?:[\\w+.-]++:)?//|(?=[^/?#@]*:)))[^/?#]*@");

    private static final Pattern ANYWHERE =
            Pattern.compile("(?i)(?<=//)[^/?#]*@|(?<=[?&;](?:pwd|pass|passwd|password)=)[^&]*+");

    private Credentials() {}

    /** Those of URLs in its query too, and the value of a parameter such as {@code password}. */
    public static String hideAll(String url) {
        return ANYWHERE.matcher(url).replaceAll("");
    }

    public static String removeFrom(String url) {
        return url.indexOf('@') < 0 ? url : USER_INFO.matcher(url).replaceFirst("$1");
    }
}
