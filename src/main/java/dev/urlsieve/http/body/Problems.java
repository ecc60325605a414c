package dev.urlsieve.http.body;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.filter.Refusal;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** Every error, as an RFC 9457 problem. As Jetty's error handler, it also writes those that Jetty or Spring raise. */
public final class Problems extends ErrorHandler {
    public static final String MALFORMED =
            "The request is malformed, cut off, or has too long a head. Percent-encode a URL in the query, or POST it.";

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    public static HttpStatus status(Throwable failure) {
        if (!(failure instanceof Refusal refusal)) {
            return HttpStatus.INTERNAL_SERVER_ERROR;
        }
        return switch (refusal.kind()) {
            case INVALID -> HttpStatus.BAD_REQUEST;
            case UNAUTHENTICATED -> HttpStatus.UNAUTHORIZED;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case KEY_REUSED -> HttpStatus.UNPROCESSABLE_CONTENT;
            case NOT_FOUND -> HttpStatus.NOT_FOUND;
            case CONFLICT -> HttpStatus.CONFLICT;
            case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case TOO_SLOW -> HttpStatus.REQUEST_TIMEOUT;
            case UNSUPPORTED_TYPE -> HttpStatus.UNSUPPORTED_MEDIA_TYPE;
            case NO_SPACE -> HttpStatus.INSUFFICIENT_STORAGE;
            case UPSTREAM -> HttpStatus.BAD_GATEWAY;
            case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }

    public static void send(Exchange exchange, Throwable failure) {
        if (exchange.response.isCommitted()) {
            exchange.failed(failure);
            return;
        }
        if (!(failure instanceof Refusal)) {
            LOG.error("A call failed", failure);
        }
        send(exchange.response, exchange, status(failure), failure);
    }

    public static void refuseMethod(Exchange exchange, String allowed) {
        exchange.response.getHeaders().put(HttpHeader.ALLOW, allowed);
        send(
                exchange.response,
                exchange,
                HttpStatus.METHOD_NOT_ALLOWED,
                Refusal.invalid("This call takes " + allowed + "."));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        HttpStatus status = requireNonNullElse(HttpStatus.resolve(response.getStatus()), HttpStatus.BAD_REQUEST);
        boolean isLongHead = status == HttpStatus.URI_TOO_LONG || status == HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE;
        send(
                response,
                callback,
                isLongHead ? HttpStatus.BAD_REQUEST : status,
                request.getAttribute(Refusal.class.getName()));
        return true;
    }

    private static void send(Response response, Callback callback, HttpStatus status, @Nullable Object cause) {
        HttpFields.Mutable headers = response.getHeaders();
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "about:blank");
        problem.put("title", status.getReasonPhrase());
        problem.put("status", status.value());
        problem.put("detail", cause instanceof Refusal refusal ? refusal.detail() : detail(status, headers));
        problem.putAll(cause instanceof Refusal refusal ? refusal.figures() : Map.of());
        switch (status) {
            case UNAUTHORIZED -> headers.put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
            case SERVICE_UNAVAILABLE -> headers.put(HttpHeader.RETRY_AFTER, "1");
            case REQUEST_TIMEOUT -> headers.put(HttpFields.CONNECTION_CLOSE);
            default -> {}
        }
        headers.put(HttpHeader.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setStatus(status.value());
        response.write(true, ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(problem)), callback);
    }

    /** Fixed sentences, since the failure's own message can hold a caller's text or our internals. */
    private static String detail(HttpStatus status, HttpFields headers) {
        return switch (status) {
            case BAD_REQUEST -> MALFORMED;
            case NOT_FOUND -> "There is no such path. /v3/api-docs lists the calls.";
            case METHOD_NOT_ALLOWED -> "This path takes " + headers.get(HttpHeader.ALLOW) + ".";
            case NOT_ACCEPTABLE -> "This call has no reply of a type that Accept allows. Leave that header out.";
            case INTERNAL_SERVER_ERROR -> "The service failed. Its log says why.";
            default -> status.getReasonPhrase() + ".";
        };
    }
}
