package dev.urlsieve.http;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;

/** Times the calls that bypass Spring MVC, in the same series and with the same labels as those that don't. */
final class RequestTimers {
    /** The gate takes any method, and a caller must not be able to make up series. */
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private record Labels(String method, String action, int status) {}

    private final Map<Labels, Timer> timers = new ConcurrentHashMap<>();
    private final MeterRegistry meters;

    RequestTimers(MeterRegistry meters) {
        this.meters = meters;
    }

    void record(String method, String action, int status, long nanos) {
        timers.computeIfAbsent(
                        new Labels(METHODS.contains(method) ? method : "UNKNOWN", action, status), this::register)
                .record(nanos, TimeUnit.NANOSECONDS);
    }

    private Timer register(Labels labels) {
        HttpStatus status = HttpStatus.valueOf(labels.status);
        return Timer.builder("http.server.requests")
                .tag("method", labels.method)
                .tag("uri", "/v1/filters/{name}/" + labels.action)
                .tag("status", String.valueOf(labels.status))
                .tag(
                        "outcome",
                        status.is2xxSuccessful() ? "SUCCESS" : status.series().name())
                .tag("exception", "none")
                .tag("error", "none")
                .register(meters);
    }
}
