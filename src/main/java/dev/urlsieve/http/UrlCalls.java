package dev.urlsieve.http;

import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Serves the calls that carry the traffic. Spring MVC and its observation would halve the rate of single calls. */
@Component
class UrlCalls {
    private final FilterRegistry registry;
    private final UrlRequestReader reader;
    private final RequestTimers timers;

    UrlCalls(FilterRegistry registry, UrlRequestReader reader, RequestTimers timers) {
        this.registry = registry;
        this.reader = reader;
        this.timers = timers;
    }

    void serve(UrlCall call, String name, HttpServletRequest request, HttpServletResponse response) throws IOException {
        String method = request.getMethod();
        if (!call.methods().contains(method)) {
            String allowed = String.join(", ", call.methods());
            response.setHeader(HttpHeaders.ALLOW, allowed);
            Problems.write(response, HttpStatus.METHOD_NOT_ALLOWED, "This call takes " + allowed + ".");
            return;
        }
        timers.serve(call.path, request, response, () -> {
            NamedFilter filter = registry.get(name);
            AnswerWriter writer = AnswerWriter.negotiate(call, request, response);
            UrlRequest urls = method.equals("POST")
                    ? reader.fromBody(request, filter.filter().settings(), call.optionNames(filter))
                    : reader.fromQuery(request);
            writer.write(urls, call.apply(filter, urls, request));
        });
    }
}
