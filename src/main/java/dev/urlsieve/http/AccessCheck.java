package dev.urlsieve.http;

import dev.urlsieve.engine.Caller;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.http.body.Exchange;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/** Finds a request's key, and guards the paths that the engine isn't asked about. */
record AccessCheck(Engine engine) {
    static final String METRICS = "/actuator/prometheus";

    private static final String BEARER = "Bearer ";
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(?i)(localhost\\.?|127(\\.[0-9]{1,3}){3}|\\[::1\\])(:[0-9]{1,5})?");
    private static final Pattern PUBLIC = Pattern.compile("/|/console/.*|/actuator/health/(liveness|readiness)"
            + "|/v3/api-docs(\\.yaml|/swagger-config)?|/swagger-ui(\\.html|/.*)");

    Caller callerOf(Request request) {
        String key = request.getHeaders().get("X-API-Key");
        if (key != null && !key.isEmpty()) {
            return engine.admit(key);
        }
        String authorization = request.getHeaders().get(HttpHeader.AUTHORIZATION);
        boolean isBearer = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length());
        return engine.admit(isBearer ? authorization.substring(BEARER.length()).strip() : null);
    }

    /** A proxy passes its visitor's Host and Origin on to the gate, so those mean nothing there. */
    void check(Exchange exchange, String path, boolean isGate) {
        if (!engine.hasKeys() && !isGate) {
            checkNotFromAWebPage(Request.unWrap(exchange));
        } else if (path.startsWith("/v1/") || path.equals(METRICS)) {
            exchange.caller.require(Operation.DESCRIBE);
        } else if (!PUBLIC.matcher(path).matches()) {
            exchange.caller.requireForAll(Operation.ADMINISTER);
        }
    }

    /** Any page can post to a local port, and one whose name is rebound to 127.0.0.1 could read the reply too. */
    private static void checkNotFromAWebPage(Request request) {
        String host = request.getHeaders().get(HttpHeader.HOST);
        if (host != null && !LOOPBACK_HOST.matcher(host).matches()) {
            throw foreign("Host");
        }
        String origin = request.getHeaders().get(HttpHeader.ORIGIN);
        if (origin != null && !origin.equalsIgnoreCase(request.getHttpURI().getScheme() + "://" + host)) {
            throw foreign("Origin");
        }
    }

    private static Refusal foreign(String header) {
        return Refusal.forbidden("With no API keys, a request with a foreign " + header + " is refused. "
                + "Call localhost directly, or set urlsieve.keys.");
    }
}
