package dev.urlsieve.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.filter.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where a download may go, and who is told its secrets. */
final class WebAddresses {
    private static final int MAX_PORT = 65_535;
    private static final Pattern DOT_SEGMENT = Pattern.compile("/\\.\\.?(/|$)");

    /** RFC 3986 forbids these, but servers send them and browsers follow. */
    private static final Pattern LEFT_UNESCAPED = Pattern.compile("[|{}^\\x80-\\xFF]");

    private WebAddresses() {}

    static boolean isWeb(URI address) {
        boolean hasWebScheme = isHttps(address) || "http".equalsIgnoreCase(address.getScheme());
        return hasWebScheme && address.getHost() != null && address.getPort() <= MAX_PORT;
    }

    static URI redirected(URI from, String location) {
        URI to;
        try {
            to = resolve(
                    from,
                    new URI(LEFT_UNESCAPED
                            .matcher(location)
                            .replaceAll(sign ->
                                    "%%%02X".formatted((int) sign.group().charAt(0)))));
        } catch (URISyntaxException e) {
            throw Refusal.unavailable("The server redirected to a malformed address.");
        }
        if (!isWeb(to)) {
            throw Refusal.unavailable("The server redirected to an address that is not http or https.");
        }
        if (isHttps(from) && !isHttps(to)) {
            throw Refusal.unavailable("The server redirected from https to http, where anyone could change the feed.");
        }
        return to;
    }

    static boolean isSameServer(URI one, URI other) {
        return isHttps(one) == isHttps(other)
                && one.getHost().equalsIgnoreCase(other.getHost())
                && portOf(one) == portOf(other);
    }

    /** The address's user name and password as a header. */
    static @Nullable String authorization(URI address) {
        String userInfo = address.getUserInfo();
        if (userInfo == null) {
            return null;
        }
        String pair = userInfo.contains(":") ? userInfo : userInfo + ":";
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    static URI withoutUserInfo(URI address) {
        String userInfo = address.getRawUserInfo();
        return userInfo == null
                ? address
                : URI.create(address.toString().replaceFirst(Pattern.quote(userInfo + "@"), ""));
    }

    /** By RFC 3986, section 5.2. {@link URI#resolve} follows RFC 2396, and HttpClient's re-encodes a signed query. */
    private static URI resolve(URI base, URI reference) throws URISyntaxException {
        if (reference.isOpaque() || (reference.getScheme() != null && reference.getRawAuthority() == null)) {
            return reference;
        }
        String path = reference.getRawPath();
        String query = reference.getRawQuery();
        if (reference.getRawAuthority() == null && path.isEmpty()) {
            path = base.getRawPath();
            query = query == null ? base.getRawQuery() : query;
        } else if (reference.getRawAuthority() == null && !path.startsWith("/")) {
            path = StringUtils.substringBeforeLast(base.getRawPath(), "/") + "/" + path;
        }
        return new URI(requireNonNullElse(reference.getScheme(), base.getScheme()) + "://"
                + requireNonNullElse(reference.getRawAuthority(), base.getRawAuthority())
                + withoutDotSegments(path) + (query == null ? "" : "?" + query));
    }

    private static String withoutDotSegments(String path) {
        String rest = path;
        for (Matcher dots = DOT_SEGMENT.matcher(rest); dots.find(); dots.reset(rest)) {
            String before = rest.substring(0, dots.start());
            rest = (dots.group().startsWith("/..") ? StringUtils.substringBeforeLast(before, "/") : before) + "/"
                    + rest.substring(dots.end());
        }
        return rest;
    }

    private static int portOf(URI address) {
        return address.getPort() >= 0 ? address.getPort() : isHttps(address) ? 443 : 80;
    }

    private static boolean isHttps(URI address) {
        return "https".equalsIgnoreCase(address.getScheme());
    }
}
