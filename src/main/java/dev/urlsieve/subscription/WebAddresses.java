package dev.urlsieve.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Where a download may go, and who is told its password. */
final class WebAddresses {
    private static final int MAX_PORT = 65_535;

    private WebAddresses() {}

    static boolean isWeb(URI address) {
        boolean hasWebScheme = isHttps(address) || "http".equalsIgnoreCase(address.getScheme());
        return hasWebScheme && address.getHost() != null && address.getPort() <= MAX_PORT;
    }

    static URI redirected(URI from, String location) {
        URI to;
        try {
            to = from.resolve(new URI(location));
        } catch (URISyntaxException e) {
            throw Refusal.invalid("The server redirected to a malformed address.");
        }
        if (!isWeb(to)) {
            throw Refusal.invalid("The server redirected to an address that is not http or https.");
        }
        if (isHttps(from) && !isHttps(to)) {
            throw Refusal.invalid("The server redirected from https to http, where anyone could change the feed.");
        }
        return to;
    }

    /** The configured user name and password as a header, unless a redirect has led to another server. */
    static @Nullable String authorization(URI configured, URI requested) {
        String userInfo = configured.getUserInfo();
        boolean isSameServer = isHttps(configured) == isHttps(requested)
                && configured.getHost().equalsIgnoreCase(requested.getHost())
                && configured.getPort() == requested.getPort();
        if (userInfo == null || !isSameServer) {
            return null;
        }
        String pair = userInfo.contains(":") ? userInfo : userInfo + ":";
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    private static boolean isHttps(URI address) {
        return "https".equalsIgnoreCase(address.getScheme());
    }
}
