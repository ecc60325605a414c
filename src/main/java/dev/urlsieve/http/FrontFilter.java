package dev.urlsieve.http;

import dev.urlsieve.filter.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** The first stop of every request: it is checked, then served by {@link UrlCalls}, the {@link Gate} or Spring MVC. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
@SuppressWarnings("serial")
class FrontFilter extends HttpFilter {
    private static final List<String> PROBES = List.of("/actuator/health/liveness", "/actuator/health/readiness");

    private final AccessCheck access;
    private final RequestMemory memory;
    private final UrlCalls urlCalls;
    private final Gate gate;

    FrontFilter(AccessCheck access, RequestMemory memory, UrlCalls urlCalls, Gate gate) {
        this.access = access;
        this.memory = memory;
        this.urlCalls = urlCalls;
        this.gate = gate;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            checkPath(request.getRequestURI());
            FilterPath path = FilterPath.parse(request.getServletPath());
            access.check(request, path);
            if (path == null || !serveDirectly(path, request, response)) {
                chain.doFilter(request, response);
            }
        } catch (Refusal refusal) {
            Problems.write(request, response, refusal);
        } finally {
            memory.release(request);
        }
    }

    private boolean serveDirectly(FilterPath path, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        UrlCall call = UrlCall.at(path.action());
        if (call != null) {
            urlCalls.serve(call, path.name(), request, response);
            return true;
        }
        GateRoute route = GateRoute.at(path.action());
        if (route != null) {
            gate.serve(route, path.name(), request, response);
            return true;
        }
        return false;
    }

    /** Tomcat and Spring each drop parts of such a path, so that "DELETE seen;old" would delete "seen". */
    private static void checkPath(String path) {
        if (path.contains(";") || path.contains("//") || path.contains("/.")) {
            throw Refusal.invalid("A path may not hold ';', '//' or a segment that begins with a dot.");
        }
        // Spring's own 404 for these has no body.
        if (path.startsWith("/actuator/health/") && !PROBES.contains(path)) {
            throw new Refusal(Refusal.Kind.NOT_FOUND, "The probes are " + String.join(" and ", PROBES) + ".");
        }
    }
}
