package dev.urlsieve.subscription;

import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;
import static java.net.HttpURLConnection.HTTP_OK;

import com.google.common.net.HttpHeaders;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.feed.TextStreams;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A feed at an http or https address. */
final class WebOrigin implements Origin {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECTS = 5;

    /** One that can be stored, and sent back in a header. */
    private static final Pattern VALIDATOR = Pattern.compile("[ -~]{1,256}");

    private final URI address;
    private final Supplier<HttpClient> client;
    private final FeedLimits limits;
    private final Path downloadFolder;
    private volatile Future<?> exchange = CompletableFuture.completedFuture(null);
    private volatile boolean aborted;

    WebOrigin(URI address, Supplier<HttpClient> client, FeedLimits limits, Path downloadFolder) {
        this.address = address;
        this.client = client;
        this.limits = limits;
        this.downloadFolder = downloadFolder;
    }

    /** It follows no redirects, which are ours to judge. */
    static HttpClient newClient(FeedLimits limits) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(limits.connectTimeout())
                .build();
    }

    @Override
    public @Nullable Fetched fetch(Version held) throws IOException {
        Download download = new Download(downloadFolder, limits);
        Fetched fetched = null;
        try {
            HttpResponse<Void> reply = followRedirects(held, download);
            if (reply.statusCode() == HTTP_OK) {
                fetched = fetched(reply, download.content());
            } else if (reply.statusCode() != HTTP_NOT_MODIFIED || held.equals(Version.UNKNOWN)) {
                throw Refusal.invalid("The server answered with status " + reply.statusCode() + ".");
            }
            return fetched;
        } finally {
            if (fetched == null) {
                download.close();
            }
        }
    }

    @Override
    public void abort() {
        aborted = true;
        exchange.cancel(true);
    }

    private HttpResponse<Void> followRedirects(Version held, Download download) {
        long deadline = System.nanoTime() + limits.timeout().toNanos();
        URI next = address;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpResponse<Void> reply = send(request(next, held), download, deadline);
            Optional<String> location = reply.headers().firstValue(HttpHeaders.LOCATION);
            if (!REDIRECTS.contains(reply.statusCode()) || location.isEmpty()) {
                return reply;
            }
            next = WebAddresses.redirected(next, location.get());
        }
        throw Refusal.invalid("The server redirected more than " + MAX_REDIRECTS + " times.");
    }

    private HttpRequest request(URI target, Version held) {
        HttpRequest.Builder request = HttpRequest.newBuilder(target)
                .header(HttpHeaders.USER_AGENT, "urlsieve")
                .header(HttpHeaders.ACCEPT_ENCODING, "gzip");
        if (!held.tag().isEmpty()) {
            request.header(HttpHeaders.IF_NONE_MATCH, held.tag());
        }
        if (!held.modified().isEmpty()) {
            request.header(HttpHeaders.IF_MODIFIED_SINCE, held.modified());
        }
        String authorization = WebAddresses.authorization(address, target);
        if (authorization != null) {
            request.header(HttpHeaders.AUTHORIZATION, authorization);
        }
        return request.build();
    }

    /** A request's own timeout ends with the reply's head, and would let a body stall for ever. */
    private HttpResponse<Void> send(HttpRequest request, Download download, long deadline) {
        Future<HttpResponse<Void>> reply = client.get()
                .sendAsync(
                        request,
                        head -> head.statusCode() == HTTP_OK ? download : HttpResponse.BodySubscribers.discarding());
        exchange = reply;
        if (aborted) {
            reply.cancel(true);
        }
        try {
            return Objects.requireNonNull(
                    Uninterruptibles.getUninterruptibly(reply, deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            reply.cancel(true);
            throw DownloadFailures.tooSlow();
        } catch (ExecutionException e) {
            throw DownloadFailures.explain(e);
        }
    }

    private static Fetched fetched(HttpResponse<Void> reply, InputStream body) throws IOException {
        // A server may pack a .gz file once more on its way.
        boolean isPacked =
                reply.headers().firstValue(HttpHeaders.CONTENT_ENCODING).isPresent();
        return new Fetched(
                isPacked ? TextStreams.unpacked(body) : body,
                new Version(validator(reply, HttpHeaders.ETAG), validator(reply, HttpHeaders.LAST_MODIFIED)));
    }

    private static String validator(HttpResponse<Void> reply, String header) {
        return reply.headers()
                .firstValue(header)
                .filter(VALIDATOR.asMatchPredicate())
                .orElse("");
    }
}
