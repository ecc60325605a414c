package dev.urlsieve.http.body;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.UrlRequest;
import dev.urlsieve.engine.UrlResult;
import dev.urlsieve.filter.Completions;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Runs the calls that carry traffic: on the selector's thread while nothing waits, and on a worker otherwise. It times
 * them in the same series, and with the same labels, as Spring MVC times the rest.
 */
@Component
public class Traffic {
    /** The gate takes any method, and a caller must not be able to make up series. */
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    public interface Call {
        /**
         * Returns what sends the reply.
         *
         * @param thread on which to go on after a wait for the caller
         * @param engine makes a request of the filter
         */
        CompletableFuture<Runnable> make(
                Filter filter, Executor thread, Function<UrlRequest, CompletableFuture<UrlResult>> engine);
    }

    private record Labels(String method, String action, HttpStatus status) {}

    private final Map<Labels, Timer> timers = new ConcurrentHashMap<>();
    private final Engine engine;
    private final MeterRegistry meters;

    Traffic(Engine engine, MeterRegistry meters) {
        this.engine = engine;
        this.meters = meters;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its last step answers any failure.
    public void serve(Exchange exchange, String name, String action, Operation operation, boolean isLarge, Call call) {
        long start = System.nanoTime();
        Filter ready = engine.getIfReady(exchange.caller, operation, name);
        boolean mayWait = isLarge || ready == null;
        Executor thread = mayWait ? engine.workers(operation) : Runnable::run;
        String method = METHODS.contains(exchange.getMethod()) ? exchange.getMethod() : "UNKNOWN";
        thread.execute(() -> completedFuture(exchange.caller)
                .thenCompose(caller -> {
                    Filter filter = mayWait ? engine.get(caller, operation, name) : requireNonNull(ready);
                    return call.make(
                            filter,
                            thread,
                            mayWait ? filter::call : request -> exchange.onSelector(filter.submit(request)));
                })
                .whenComplete((reply, failure) -> {
                    HttpStatus status = failure == null ? HttpStatus.OK : Problems.status(Completions.cause(failure));
                    timers.computeIfAbsent(new Labels(method, action, status), this::register)
                            .record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
                })
                .thenAccept(Runnable::run)
                .exceptionally(failure -> {
                    Problems.send(exchange, Completions.cause(failure));
                    return null;
                }));
    }

    private Timer register(Labels labels) {
        return Timer.builder("http.server.requests")
                .tag("method", labels.method)
                .tag("uri", "/v1/filters/{name}/" + labels.action)
                .tag("status", String.valueOf(labels.status.value()))
                .tag(
                        "outcome",
                        labels.status.is2xxSuccessful()
                                ? "SUCCESS"
                                : labels.status.series().name())
                .tags("exception", "none", "error", "none")
                .register(meters);
    }
}
