package dev.urlsieve.cli;

import com.google.common.base.CharMatcher;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.urlsieve.filter.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The service, over one kept connection. Every error is a {@link Failure}. */
final class Service {
    private static final Timeout CONNECT = Timeout.ofSeconds(10);

    /** Longer than a cluster retries by itself, and far shorter than an idempotency key lasts. */
    private static final Timeout REPLY = Timeout.ofSeconds(45);

    private static final RetryPolicy<Object> RETRIES = RetryPolicy.builder()
            .handleIf(thrown -> thrown instanceof Failure failure && failure.isWorthRetrying())
            .withBackoff(Duration.ofMillis(50), Duration.ofSeconds(2))
            .withMaxRetries(-1)
            .withMaxDuration(Duration.ofMinutes(2))
            .onRetryScheduled(event -> Terminal.warn(event.getLastException().getMessage() + " Retrying."))
            .build();
    private static final int MAX_PROBLEM_BYTES = 64 << 10;

    private final String base;
    private final @Nullable String key;
    private final CloseableHttpClient http =
            HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setConnectTimeout(CONNECT)
                            .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                            .build())
                    .build());

    private @Nullable String finishedKey;

    Service(String server, @Nullable String key) {
        base = CharMatcher.is('/').trimTrailingFrom(server.contains("://") ? server : "http://" + server);
        if (!base.matches("(?i)https?://[^\\s/@?#]+(/[^\\s?#]*)?")) {
            throw new Failure(
                    "The server must be an address such as http://127.0.0.1:8080, with no user name or query.");
        }
        this.key = key == null || key.isBlank() ? null : key.strip();
        if (this.key != null && !CharMatcher.inRange(' ', '~').matchesAllOf(this.key)) {
            throw new Failure("URLSIEVE_KEY holds a character that no key has.");
        }
    }

    ClassicRequestBuilder request(String method, String path) {
        ClassicRequestBuilder request = ClassicRequestBuilder.create(method).setUri(base + path);
        return key == null ? request : request.setHeader("X-API-Key", key);
    }

    static String path(String filter, String call) {
        String policy =
                filter.contains("@") ? "@" + Fields.name("policy", StringUtils.substringAfter(filter, '@')) : "";
        return "/v1/filters/" + Fields.name("filter", StringUtils.substringBefore(filter, '@')) + policy + call;
    }

    JsonNode stats(String filter) {
        return json(request("GET", path(filter, "/stats")));
    }

    JsonNode json(ClassicRequestBuilder request, Object body) {
        return json(request.setEntity(JsonMapper.shared().writeValueAsBytes(body), ContentType.APPLICATION_JSON));
    }

    JsonNode json(ClassicRequestBuilder request) {
        return exchange(request, REPLY, JsonMapper.shared()::readTree);
    }

    /** One line of {@code 1}, {@code 0} or {@code -} for each line sent. */
    byte[] symbols(ClassicRequestBuilder request, Lines lines) {
        byte[] reply = exchange(
                request.setHeader("Accept", "text/plain").setEntity(lines.asBody()), REPLY, InputStream::readAllBytes);
        if (reply.length != 2 * lines.size()) {
            throw new Failure(base + " did not answer each line. Is the input text?");
        }
        return reply;
    }

    /** For a file, over which the service may take any time. */
    <T> T transfer(ClassicRequestBuilder request, IOFunction<InputStream, T> reader) {
        return exchange(request, Timeout.DISABLED, reader);
    }

    /** Makes a change until it is answered, each time with the same idempotency key. */
    <T> T retrying(ClassicRequestBuilder change, Function<ClassicRequestBuilder, T> call) {
        String fresh = UUID.randomUUID().toString();
        change.setHeader("Idempotency-Key", fresh);
        if (finishedKey != null) {
            change.setHeader("Idempotency-Release", finishedKey);
        }
        return Failsafe.with(RETRIES).get(attempt -> {
            T reply = call.apply(change);
            // An earlier try may still be on its way, and must find its answer.
            finishedKey = attempt.isRetry() ? null : fresh;
            return reply;
        });
    }

    /** For a call that is safe to repeat as it is. */
    static <T> T retrying(Supplier<T> call) {
        return Failsafe.with(RETRIES).get(call::get);
    }

    private <T> T exchange(ClassicRequestBuilder request, Timeout timeout, IOFunction<InputStream, T> reader) {
        HttpClientContext context = HttpClientContext.create();
        context.setRequestConfig(
                RequestConfig.custom().setResponseTimeout(timeout).build());
        try {
            return http.execute(request.build(), context, response -> {
                HttpEntity body = response.getEntity();
                InputStream in = body == null ? InputStream.nullInputStream() : body.getContent();
                if (response.getCode() / 100 != 2) {
                    throw refusal(response, in.readNBytes(MAX_PROBLEM_BYTES));
                }
                return reader.apply(in);
            });
        } catch (IOException | JacksonIOException e) {
            throw new Failure("No whole reply from " + base + " (" + e.getMessage() + ").", Failure.NO_REPLY);
        } catch (JacksonException e) {
            throw new Failure(base + " doesn't answer as urlsieve does.");
        }
    }

    private Failure refusal(ClassicHttpResponse response, byte[] body) {
        int status = response.getCode();
        String type = response.getEntity() == null ? null : response.getEntity().getContentType();
        String detail = type != null && type.startsWith("application/problem+json")
                ? JsonMapper.shared().readTree(body).path("detail").asString("")
                : base + " answered with status " + status + ".";
        return new Failure(status == 401 ? "Set URLSIEVE_KEY to one of the service's keys." : detail, status);
    }
}
