package dev.urlsieve.blacklist.pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.url.CanonicalUrl;
import java.util.List;

/**
 * A URL as patterns see it.
 *
 * @param spellings from the host on: the canonical one and, if it differs, the one that a browser would send
 */
public record UrlText(String host, List<String> spellings) {
    public static UrlText of(CanonicalUrl url) {
        String canonical = url.text(url.hostStart(), url.end());
        byte[] written = url.asWritten();
        return new UrlText(
                url.host(),
                written == null
                        ? List.of(canonical)
                        : List.of(
                                canonical, new String(written, ISO_8859_1).substring(CanonicalUrl.SEPARATOR.length())));
    }

    public static UrlText frontPage(String host) {
        return new UrlText(host, List.of(host + "/"));
    }
}
