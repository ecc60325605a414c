package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.urlsieve.config.Limits;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.RequestBudget;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.Problems;
import dev.urlsieve.http.data.QueueCall;
import dev.urlsieve.http.data.QueueCalls;
import dev.urlsieve.http.data.ScanCall;
import dev.urlsieve.http.data.UrlCall;
import dev.urlsieve.http.data.UrlCalls;
import dev.urlsieve.http.gate.Gate;
import dev.urlsieve.http.gate.GateRoute;
import dev.urlsieve.metrics.OwnSeries;
import java.util.List;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.Callback;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * The first stop of every request, on a selector's thread, which must never wait. It serves the calls that carry traffic
 * itself, and hands the rest to Spring MVC on the pool. The servlet container would triple the cost of a single call.
 */
@Component
class FrontHandler extends Handler.Wrapper {
    private static final String FILTERS = "/v1/filters/";
    private static final List<String> PROBES = List.of("/actuator/health/liveness", "/actuator/health/readiness");

    /** Jetty takes more than RFC 3986 does, which would let a URL that was pasted into a query pass for another. */
    private static final CharMatcher IN_QUERY = CharMatcher.inRange('!', '~')
            .and(CharMatcher.noneOf("\"#<>[\\]^`{|}"))
            .precomputed();

    private final AccessCheck access;
    private final UrlCalls urlCalls;
    private final QueueCalls queueCalls;
    private final ScanCall scanCall;
    private final Gate gate;
    private final OwnSeries ownSeries;
    private final RequestBudget budget;
    private final Limits limits;
    private final String contextPath;

    FrontHandler(
            Engine engine,
            UrlCalls urlCalls,
            QueueCalls queueCalls,
            ScanCall scanCall,
            Gate gate,
            OwnSeries ownSeries,
            RequestBudget budget,
            Limits limits,
            ServerProperties server) {
        this.access = new AccessCheck(engine);
        this.urlCalls = urlCalls;
        this.queueCalls = queueCalls;
        this.scanCall = scanCall;
        this.gate = gate;
        this.ownSeries = ownSeries;
        this.budget = budget;
        this.limits = limits;
        contextPath = Strings.nullToEmpty(server.getServlet().getContextPath());
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        // Spring Boot sets its own as the context starts.
        getDescendant(ContextHandler.class).setErrorHandler(new Problems());
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Exchange exchange = new Exchange(request, response, callback, access.callerOf(request), budget, limits);
        try {
            route(exchange);
        } catch (RuntimeException e) {
            Problems.send(exchange, e);
        }
        return true;
    }

    private void route(Exchange exchange) {
        HttpURI uri = exchange.getHttpURI();
        String path = pathInContext(uri);
        int slash = path.startsWith(FILTERS) ? path.indexOf('/', FILTERS.length()) : -1;
        String action = slash < 0 ? "" : path.substring(slash + 1);
        UrlCall call = UrlCall.at(action);
        QueueCall queueCall = call == null ? QueueCall.at(action) : null;
        GateRoute route = GateRoute.at(action);
        access.check(exchange, path, route != null);
        if (uri.hasAmbiguousSegment()) {
            throw Refusal.notFound("There is no such path: it holds an escaped '.' or '..'.");
        }
        if (uri.hasViolations() || !IN_QUERY.matchesAllOf(Strings.nullToEmpty(uri.getQuery()))) {
            throw Refusal.invalid(Problems.MALFORMED);
        }
        String coding = exchange.header("Transfer-Encoding");
        if (coding != null && !coding.equalsIgnoreCase("chunked")) {
            throw Refusal.unsupported("Transfer-Encoding can only be chunked.");
        }
        if (exchange.getMethod().equals("TRACE") || exchange.getMethod().equals("CONNECT")) {
            Problems.refuseMethod(exchange, "GET, HEAD, POST, PUT, DELETE, OPTIONS");
        } else if (call != null) {
            urlCalls.serve(call, path.substring(FILTERS.length(), slash), exchange);
        } else if (queueCall != null) {
            queueCalls.serve(queueCall, path.substring(FILTERS.length(), slash), exchange);
        } else if (route != null) {
            gate.serve(route, path.substring(FILTERS.length(), slash), exchange);
        } else if (action.equals(ScanCall.PATH)) {
            scanCall.serve(path.substring(FILTERS.length(), slash), exchange);
        } else {
            exchange.getContext().execute(() -> passOn(exchange, path));
        }
    }

    private void passOn(Exchange exchange, String path) {
        exchange.watchForStalls();
        exchange.setAttribute("exchange", exchange);
        try {
            if (path.equals(AccessCheck.METRICS) && !exchange.caller.reachesAll()) {
                exchange.send(
                        OwnSeries.CONTENT_TYPE,
                        ownSeries.scrape(exchange.caller).getBytes(UTF_8));
            } else if (!super.handle(exchange, exchange.response, exchange)) {
                Response.writeError(exchange, exchange.response, exchange, HttpStatus.NOT_FOUND.value());
            }
        } catch (Exception | Error e) {
            Problems.send(exchange, e);
        }
    }

    /** One outside the context stays whole, but can no longer begin as ours do. */
    private String pathInContext(HttpURI uri) {
        // Jetty and Spring each drop parts of such a path, so that "DELETE seen;old" would delete "seen".
        if (uri.getPath().contains(";")
                || uri.getPath().contains("//")
                || uri.getPath().contains("/.")) {
            throw Refusal.invalid("A path may not hold ';', '//' or a segment that begins with a dot.");
        }
        String whole = Strings.nullToEmpty(uri.getDecodedPath());
        if (!whole.startsWith(contextPath)) {
            throw Refusal.notFound("There is no such path. All begin with " + contextPath + ".");
        }
        String path = whole.equals(contextPath) ? "/" : whole.substring(contextPath.length());
        // Spring's own 404 for these has no body.
        if (path.startsWith("/actuator/health/") && !PROBES.contains(path)) {
            throw Refusal.notFound("The probes are " + String.join(" and ", PROBES) + ".");
        }
        return path;
    }
}
