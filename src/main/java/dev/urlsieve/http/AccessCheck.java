package dev.urlsieve.http;

import dev.urlsieve.access.ApiKeys;
import dev.urlsieve.access.Role;
import dev.urlsieve.filter.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Who may make which call. Any path that isn't named here takes an admin. */
@Component
class AccessCheck {
    private static final String BEARER = "Bearer ";
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(?i)(localhost\\.?|127(\\.[0-9]{1,3}){3}|\\[::1\\])(:[0-9]{1,5})?");
    private static final Pattern PUBLIC = Pattern.compile("/|/console/.*|/actuator/health/(liveness|readiness)"
            + "|/v3/api-docs(\\.yaml|/swagger-config)?|/swagger-ui(\\.html|/.*)");
    private static final Set<String> READ_PATHS = Set.of("/v1/filters", "/v1/sizing", "/actuator/prometheus");

    private final ApiKeys keys;

    AccessCheck(ApiKeys keys) {
        this.keys = keys;
    }

    void check(HttpServletRequest request, @Nullable FilterPath filterPath) {
        String path = request.getServletPath();
        if (keys.isEmpty()) {
            // A proxy passes its visitor's Host and Origin on to the gate.
            if (filterPath == null || GateRoute.at(filterPath.action()) == null) {
                checkNotFromAWebPage(request);
            }
        } else if (filterPath != null) {
            keys.authorize(key(request), roleFor(filterPath.action()));
        } else if (!PUBLIC.matcher(path).matches()) {
            keys.authorize(key(request), READ_PATHS.contains(path) ? Role.READ : Role.ADMIN);
        }
    }

    private static Role roleFor(String action) {
        return switch (action) {
            case "check", "stats" -> Role.READ;
            case "add", "remove", "import", "sample", "rules", "sources" -> Role.WRITE;
            default ->
                GateRoute.at(action) != null ? Role.READ : action.startsWith("sources/") ? Role.WRITE : Role.ADMIN;
        };
    }

    private static @Nullable String key(HttpServletRequest request) {
        String key = request.getHeader("X-API-Key");
        if (key != null && !key.isEmpty()) {
            return key;
        }
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        boolean isBearer = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length());
        return isBearer ? authorization.substring(BEARER.length()).strip() : null;
    }

    /** Any page can post to a local port, and one whose name is rebound to 127.0.0.1 could read the reply too. */
    private static void checkNotFromAWebPage(HttpServletRequest request) {
        String host = request.getHeader(HttpHeaders.HOST);
        if (host != null && !LOOPBACK_HOST.matcher(host).matches()) {
            throw foreign("Host");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !origin.equalsIgnoreCase(request.getScheme() + "://" + host)) {
            throw foreign("Origin");
        }
    }

    private static Refusal foreign(String header) {
        return new Refusal(
                Refusal.Kind.FORBIDDEN,
                "With no API keys, a request with a foreign " + header + " is refused. "
                        + "Call localhost directly, or set urlsieve.keys.");
    }
}
