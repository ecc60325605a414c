package dev.urlsieve.http;

import dev.urlsieve.config.Limits;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Tells a reverse proxy whether to let a request through. Visitors see its refusals, so those name no URL or rule. */
@Component
class Gate {
    private final FilterRegistry registry;
    private final int maxUrlBytes;
    private final RequestTimers timers;

    Gate(FilterRegistry registry, Limits limits, RequestTimers timers) {
        this.registry = registry;
        this.maxUrlBytes = limits.urlBytes();
        this.timers = timers;
    }

    void serve(GateRoute route, String name, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        // The verdict depends on headers, so a cache would give one visitor's to the next.
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        timers.serve(route.path, request, response, () -> {
            admit(blacklist(name), route, request);
            response.setContentLength(0);
        });
    }

    private NamedFilter blacklist(String name) {
        NamedFilter named = registry.get(name);
        if (named.filter().settings().kind() != FilterKind.BLACKLIST) {
            throw new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "The filter '" + name + "' is not a blacklist, so it has no gate. Point the proxy at a blacklist.");
        }
        return named;
    }

    private void admit(NamedFilter blacklist, GateRoute route, HttpServletRequest request) {
        byte[] url = route.visitedUrl(request);
        if (url == null) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "The address can't be read. The proxy must send it once, as a browser would write it, in "
                            + route.headerNames + ".");
        }
        if (blacklist.check(UrlBatch.ofOne(url, maxUrlBytes)).get(0) != Answers.NO) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, "This address is blocked.");
        }
    }
}
