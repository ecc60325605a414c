package dev.urlsieve.subscription;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A feed's checked settings.
 *
 * @param address http, https or file. It may hold a token, so no message repeats it
 */
public record FeedSpec(String filter, String source, URI address, Duration interval) {
    private static final Duration DEFAULT_INTERVAL = Duration.ofHours(1);

    public static FeedSpec of(
            String filter, String source, @Nullable String url, @Nullable String file, @Nullable Duration interval) {
        Sources.checkName(source);
        Duration every = Objects.requireNonNullElse(interval, DEFAULT_INTERVAL);
        Fields.between("interval", every, Duration.ofSeconds(1), Duration.ofDays(365));
        if (url != null && file == null) {
            return new FeedSpec(filter, source, webAddress(url), every);
        }
        if (url == null && file != null && !file.isBlank()) {
            return new FeedSpec(filter, source, fileAddress(file), every);
        }
        throw Refusal.invalid("A feed needs either url or file, and not both.");
    }

    boolean isFile() {
        return "file".equals(address.getScheme());
    }

    String addressHash() {
        return Hashing.sha256().hashString(address.toString(), UTF_8).toString();
    }

    /** One word that no other feed has. */
    public String id() {
        return filter + "/" + source;
    }

    @Override
    public String toString() {
        return "'" + source + "' of '" + filter + "'";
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
