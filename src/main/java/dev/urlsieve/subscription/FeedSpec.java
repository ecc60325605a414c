package dev.urlsieve.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Doubles;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.filter.Durations;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A feed's checked settings.
 *
 * @param address http, https or file. It may hold a token, so no message repeats it
 * @param isRequired whether its blacklist calls no URL clean until it has loaded
 * @param maxShrink the share of its rules that one refresh may drop
 * @param headers for the address's own server alone
 * @param stored its settings as they are stored, if it was made through the API. Empty if it is configured
 */
public record FeedSpec(
        String filter,
        String source,
        URI address,
        Duration interval,
        boolean isRequired,
        double maxShrink,
        Map<String, String> headers,
        RuleOptions rules,
        @Nullable String column,
        @Nullable String members,
        Mode mode,
        String stored) {
    private static final String DEFAULT_INTERVAL = "1h";
    private static final double DEFAULT_MAX_SHRINK = 0.5;
    private static final Pattern HEADER_NAME =
            Pattern.compile("(?i)(?!(connection|content-length|host|transfer-encoding|upgrade)$)[\\w!#$%&'*+.^`|~-]+");

    public static FeedSpec of(String filter, String source, FeedSettings settings) {
        return of(filter, source, settings, "");
    }

    /** A caller must not be able to have the service read its own disk. */
    static FeedSpec ofCaller(String filter, String source, FeedSettings settings) {
        if (settings.file() != null || settings.url() == null || !settings.url().matches("(?is)\\s*https?:.*")) {
            throw Refusal.invalid("url must be an http or https address. Only a configured feed can be a file.");
        }
        return of(filter, source, settings, settings.toStored());
    }

    private static FeedSpec of(String filter, String source, FeedSettings settings, String stored) {
        Sources.checkName(source);
        Mode mode = Fields.choice("mode", settings.mode(), Mode.ENFORCE);
        return new FeedSpec(
                filter,
                source,
                addressOf(settings.url(), settings.file()),
                Durations.between("interval", requireNonNullElse(settings.interval(), DEFAULT_INTERVAL), "1s", "365d"),
                mode == Mode.ENFORCE && requireNonNullElse(settings.required(), true),
                maxShrink(settings.maxShrink()),
                headers(requireNonNullElse(settings.headers(), Map.of()), settings.file() != null),
                settings.ruleOptions(),
                Strings.emptyToNull(settings.column()),
                Strings.emptyToNull(settings.members()),
                mode,
                stored);
    }

    public boolean isConfigured() {
        return stored.isEmpty();
    }

    /** As much of the address as can be shown: a token may be anywhere after the host. */
    public String server() {
        return isFile()
                ? "file"
                : address.getScheme() + "://" + address.getHost()
                        + (address.getPort() < 0 ? "" : ":" + address.getPort());
    }

    Loading loading(Loading.Cause cause, Version version, boolean acceptsShrink) {
        return new Loading(
                cause,
                version.format(this),
                acceptsShrink ? SourceInfo.ANY_SHRINK : maxShrink,
                rules.category(),
                mode,
                stored);
    }

    boolean isFile() {
        return "file".equals(address.getScheme());
    }

    /** Of all that decides which rules the feed gives. When it changes, the feed is read again. */
    String readingHash() {
        List<?> reading = Arrays.asList(
                FilterDefinition.FORMAT,
                address,
                rules.scope(),
                rules.tier(),
                rules.force(),
                column,
                members,
                rules.category(),
                mode);
        return Hashing.sha256().hashString(reading.toString(), UTF_8).toString();
    }

    /** One word that no other feed has. */
    public String id() {
        return filter + "/" + source;
    }

    @Override
    public String toString() {
        return "'" + source + "' of '" + filter + "'";
    }

    private static URI addressOf(@Nullable String url, @Nullable String file) {
        if (url != null && file == null) {
            return webAddress(url);
        }
        if (url == null && file != null && !file.isBlank()) {
            return fileAddress(file);
        }
        throw Refusal.invalid("A feed needs either url or file, and not both.");
    }

    private static double maxShrink(@Nullable String text) {
        if (text == null) {
            return DEFAULT_MAX_SHRINK;
        }
        Double number = Doubles.tryParse(StringUtils.stripEnd(text, "% "));
        double share = number == null ? -1 : text.endsWith("%") ? number / 100 : number;
        if (!(share >= 0 && share <= 1)) {
            throw Refusal.invalid("max-shrink must be a share from 0 to 1, or a percentage such as 50%.");
        }
        return share;
    }

    private static Map<String, String> headers(Map<String, String> headers, boolean isFile) {
        if (isFile && !headers.isEmpty()) {
            throw Refusal.invalid("headers can't apply to a file. Leave them out.");
        }
        headers.forEach((name, value) -> {
            if (!HEADER_NAME.matcher(name).matches() || value == null || !StringUtils.isAsciiPrintable(value)) {
                throw Refusal.invalid("The header '" + Refusal.excerpt(name)
                        + "' can't be set, or its value is not printable ASCII.");
            }
        });
        return Map.copyOf(headers);
    }

    private static URI webAddress(String url) {
        try {
            URI address = new URI(url.strip());
            if (WebAddresses.isWeb(address)) {
                return address;
            }
        } catch (URISyntaxException e) {
            throw Refusal.invalid("url is malformed: " + e.getReason() + ".");
        }
        throw Refusal.invalid("url must be an http or https address with a host. For a local file, set file.");
    }

    private static URI fileAddress(String file) {
        try {
            return Path.of(file).toAbsolutePath().toUri();
        } catch (InvalidPathException e) {
            throw Refusal.invalid("file is not a path: " + e.getReason() + ".");
        }
    }
}
