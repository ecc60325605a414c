package dev.urlsieve.http;

import dev.urlsieve.filter.Refusal;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Times the calls that bypass Spring MVC, in the same series and with the same labels as those that don't. */
@Component
class RequestTimers {
    /** The gate takes any method, and a caller must not be able to make up series. */
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private record Labels(String method, String action, int status) {}

    private final Map<Labels, Timer> timers = new ConcurrentHashMap<>();
    private final MeterRegistry meters;

    RequestTimers(MeterRegistry meters) {
        this.meters = meters;
    }

    /** Makes the call, answers a refusal, and times both. */
    void serve(String action, HttpServletRequest request, HttpServletResponse response, IORunnable call)
            throws IOException {
        long start = System.nanoTime();
        int status = HttpStatus.INTERNAL_SERVER_ERROR.value();
        try {
            call.run();
            status = response.getStatus();
        } catch (Refusal refusal) {
            status = Problems.status(refusal).value();
            Problems.write(request, response, refusal);
        } finally {
            record(request.getMethod(), action, status, System.nanoTime() - start);
        }
    }

    private void record(String method, String action, int status, long nanos) {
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
