package dev.urlsieve.blacklist;

import dev.urlsieve.testing.Batches;
import dev.urlsieve.url.CrawlerKeyReader;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.ParamNames;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** URLs made from an Adblock list's rules, and others that differ from those by a little. */
final class NearMisses {
    private static final Pattern SITE_OPTION = Pattern.compile("[$,](?:to|domain)=([a-z0-9.-]+)");

    private NearMisses() {}

    static Stream<String> of(String line) {
        String url = urlFor(line);
        if (url == null) {
            return Stream.empty();
        }
        String host = url.split("/", -1)[2];
        String bare = StringUtils.stripEnd(url, "/");
        return Stream.of(
                        url,
                        url + "x",
                        bare + "?a=1",
                        bare + "/more",
                        StringUtils.chop(bare),
                        url.replace("https:", "http:"),
                        url.replaceFirst("://", "://sub."),
                        url.replaceFirst("://", "://x"),
                        url.replace(host, host + "x"),
                        url.replace(host, host + ".other.example"),
                        "https://" + host
                                + StringUtils.substringAfter(url, host).toUpperCase(Locale.ROOT),
                        "https://" + host,
                        "https://other.example/?u=" + url)
                .flatMap(text -> Stream.ofNullable(asABrowserWritesIt(text)));
    }

    /** Null if it is invalid. */
    static String asABrowserWritesIt(String url) {
        try {
            return Batches.of(url)
                    .read(0, new CrawlerKeyReader(false, true, ParamNames.NONE))
                    .toString();
        } catch (InvalidUrlException e) {
            return null;
        }
    }

    private static String urlFor(String line) {
        String pattern = line.replaceFirst("^@@", "").replaceFirst(" #.*|\\$[~a-z13].*", "");
        if (pattern.isEmpty() || pattern.matches("/.*/|[!\\[].*|.*#[@?$%]*#.*")) {
            return null;
        }
        String text = StringUtils.strip(pattern, "|^").replace('^', '/').replace("*", "zz");
        if (pattern.startsWith("|") || pattern.matches("\\w[\\w-]*(\\.[\\w-]+)+")) {
            return asABrowserWritesIt(
                    text.contains("://") ? text : "https://" + text.replaceFirst("[.-]$", "$0zz.com"));
        }
        Matcher site = SITE_OPTION.matcher(line);
        return asABrowserWritesIt("https://" + (site.find() ? "www." + site.group(1) : "site.example") + "/p" + text);
    }
}
