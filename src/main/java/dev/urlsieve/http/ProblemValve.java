package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** Puts a problem in place of the HTML page for errors that Tomcat or Spring raise before our code runs. */
public final class ProblemValve extends ErrorReportValve {
    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        try {
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            Writer body = response.getReporter();
            if (body != null) {
                byte[] problem = request.getAttribute(Refusal.class.getName()) instanceof Refusal refusal
                        ? Problems.json(status, refusal.detail(), refusal.figures())
                        : Problems.json(status, detail(status, response), Map.of());
                body.write(new String(problem, UTF_8));
                response.finishResponse();
            }
        } catch (IOException e) {
            container.getLogger().debug("The caller left before the error could be sent", e);
        }
    }

    /** Fixed sentences, since the failure's own message can hold a caller's text or our internals. */
    private static String detail(HttpStatus status, Response response) {
        return switch (status) {
            case BAD_REQUEST ->
                "The request is malformed, cut off, or has too long a head. Percent-encode a URL in the query, "
                        + "or POST it.";
            case NOT_FOUND -> "There is no such path. /v3/api-docs lists the calls.";
            case METHOD_NOT_ALLOWED -> "This path takes " + response.getHeader(HttpHeaders.ALLOW) + ".";
            case NOT_ACCEPTABLE -> "This call has no reply of a type that Accept allows. Leave that header out.";
            case INTERNAL_SERVER_ERROR -> "The service failed. Its log says why.";
            default -> status.getReasonPhrase() + ".";
        };
    }
}
