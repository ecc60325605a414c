package dev.urlsieve.http;

import dev.urlsieve.filter.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** Every error, as an RFC 9457 problem. */
final class Problems {
    private Problems() {}

    static HttpStatus status(Refusal refusal) {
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

    static void write(HttpServletRequest request, HttpServletResponse response, Refusal refusal) throws IOException {
        if (!response.isCommitted()) {
            send(response, status(refusal), json(status(refusal), refusal.detail(), refusal.figures()));
        } else if (response.getStatus() >= HttpStatus.BAD_REQUEST.value()) {
            // When reading the body fails, Tomcat takes the reply over and leaves it to the ProblemValve.
            request.setAttribute(Refusal.class.getName(), refusal);
        } else {
            // Tomcat then drops the connection, so that the caller can't take what it got for a whole reply.
            throw new IOException("The reply was given up: " + refusal.detail());
        }
    }

    static void write(HttpServletResponse response, HttpStatus status, String detail) throws IOException {
        send(response, status, json(status, detail, Map.of()));
    }

    static byte[] json(HttpStatus status, String detail, Map<String, Object> figures) {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "about:blank");
        problem.put("title", status.getReasonPhrase());
        problem.put("status", status.value());
        problem.put("detail", detail);
        problem.putAll(figures);
        return Json.MAPPER.writeValueAsBytes(problem);
    }

    private static void send(HttpServletResponse response, HttpStatus status, byte[] problem) throws IOException {
        response.resetBuffer();
        if (status == HttpStatus.UNAUTHORIZED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        if (status == HttpStatus.SERVICE_UNAVAILABLE) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setContentLength(problem.length);
        response.getOutputStream().write(problem);
    }
}
