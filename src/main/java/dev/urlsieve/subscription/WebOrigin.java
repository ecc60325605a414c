package dev.urlsieve.subscription;

import com.google.common.collect.Comparators;
import com.google.common.net.HttpHeaders;
import com.google.common.primitives.Longs;
import dev.urlsieve.feed.container.TempFile;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** A feed at an http or https address. A download goes to a file, so that the blacklist never waits for a slow server. */
final class WebOrigin implements Origin {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECTS = 5;

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

    /** One that can be stored, and sent back in a header. */
    private static final Pattern VALIDATOR = Pattern.compile("[ -~]{1,256}");

    private final FeedSpec spec;
    private final WebClients clients;
    private final FeedLimits limits;
    private final InstantSource clock;
    private volatile @Nullable HttpGet current;
    private volatile boolean aborted;
    private Duration retryAfter = Duration.ZERO;

    WebOrigin(FeedSpec spec, WebClients clients, FeedLimits limits, InstantSource clock) {
        this.spec = spec;
        this.clients = clients;
        this.limits = limits;
        this.clock = clock;
    }

    @Override
    public @Nullable Fetched fetch(Version held) {
        retryAfter = Duration.ZERO;
        CompletableFuture<Boolean> isLate = new CompletableFuture<Boolean>()
                .completeOnTimeout(true, limits.timeout().toMillis(), TimeUnit.MILLISECONDS);
        try {
            URI next = spec.address();
            for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
                HttpGet request = request(next, held);
                current = request;
                // Cancelling drops the connection, which also keeps an unwanted body from being read to its end.
                var unused = isLate.thenRun(request::cancel);
                if (aborted) {
                    request.cancel();
                }
                ClassicHttpResponse reply =
                        clients.forTarget(next, !spec.isConfigured()).executeOpen(null, request, null);
                String location = header(reply, HttpHeaders.LOCATION);
                if (!REDIRECTS.contains(reply.getCode()) || location.isEmpty()) {
                    return read(reply, held);
                }
                next = WebAddresses.redirected(next, location);
                request.cancel();
            }
            throw Refusal.unavailable("The server redirected more than " + MAX_REDIRECTS + " times.");
        } catch (IOException | CancellationException e) {
            throw isLate.getNow(false) ? DownloadFailures.tooSlow() : DownloadFailures.explain(e);
        } finally {
            isLate.complete(false);
        }
    }

    @Override
    public Duration retryAfter() {
        return retryAfter;
    }

    @Override
    public void abort() {
        aborted = true;
        Optional.ofNullable(current).ifPresent(HttpGet::cancel);
    }

    private HttpGet request(URI target, Version held) {
        HttpGet request = new HttpGet(WebAddresses.withoutUserInfo(target));
        request.setHeader(HttpHeaders.ACCEPT_ENCODING, "gzip");
        if (WebAddresses.isSameServer(spec.address(), target)) {
            String authorization = WebAddresses.authorization(spec.address());
            if (authorization != null) {
                request.setHeader(HttpHeaders.AUTHORIZATION, authorization);
            }
            spec.headers().forEach(request::setHeader);
        }
        if (!held.tag().isEmpty()) {
            request.setHeader(HttpHeaders.IF_NONE_MATCH, held.tag());
        }
        if (!held.modified().isEmpty()) {
            request.setHeader(HttpHeaders.IF_MODIFIED_SINCE, held.modified());
        }
        return request;
    }

    private @Nullable Fetched read(ClassicHttpResponse reply, Version held) throws IOException {
        if (reply.getCode() == HttpStatus.SC_NOT_MODIFIED && !held.equals(Version.UNKNOWN)) {
            return null;
        }
        if (reply.getCode() != HttpStatus.SC_OK) {
            retryAfter = Comparators.min(delay(header(reply, HttpHeaders.RETRY_AFTER)), LONGEST_RETRY_AFTER);
            throw Refusal.unavailable("The server answered with status " + reply.getCode() + ".");
        }
        if (reply.getEntity().getContentLength() > limits.file().maxBytes()) {
            throw limits.file().tooLarge();
        }
        TempFile file = TempFile.copyOf(reply.getEntity().getContent(), limits.file());
        return new Fetched(
                file.open(),
                file,
                new Version(validator(reply, HttpHeaders.ETAG), validator(reply, HttpHeaders.LAST_MODIFIED)));
    }

    /** Retry-After is in seconds, or a date. */
    private Duration delay(String retryAfterHeader) {
        Long seconds = Longs.tryParse(retryAfterHeader);
        if (seconds != null) {
            return Duration.ofSeconds(seconds);
        }
        Instant date = DateUtils.parseStandardDate(retryAfterHeader);
        return date == null ? Duration.ZERO : Duration.between(clock.instant(), date);
    }

    private static String validator(ClassicHttpResponse reply, String name) {
        String value = header(reply, name);
        return VALIDATOR.matcher(value).matches() ? value : "";
    }

    private static String header(ClassicHttpResponse reply, String name) {
        Header header = reply.getFirstHeader(name);
        return header == null ? "" : header.getValue();
    }
}
