package dev.urlsieve.http;

import dev.urlsieve.filter.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** The first stop of every request: it is checked, then served by {@link UrlCalls} or passed on to Spring MVC. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
@SuppressWarnings("serial")
class FrontFilter extends HttpFilter {
    private final AccessCheck access;
    private final RequestMemory memory;
    private final UrlCalls urlCalls;

    FrontFilter(AccessCheck access, RequestMemory memory, UrlCalls urlCalls) {
        this.access = access;
        this.memory = memory;
        this.urlCalls = urlCalls;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            checkPath(request.getRequestURI());
            FilterPath path = FilterPath.parse(request.getServletPath());
            access.check(request, path);
            UrlCall call = path == null ? null : UrlCall.at(path.action());
            if (path == null || call == null) {
                chain.doFilter(request, response);
            } else {
                urlCalls.serve(call, path.name(), request, response);
            }
        } catch (Refusal refusal) {
            Problems.write(request, response, refusal);
        } finally {
            memory.release(request);
        }
    }

    /** Tomcat and Spring each drop parts of such a path, so that "DELETE seen;old" would delete "seen". */
    private static void checkPath(String path) {
        if (path.contains(";") || path.contains("//") || path.contains("/.")) {
            throw Refusal.invalid("A path may not hold ';', '//' or a segment that begins with a dot.");
        }
    }
}
