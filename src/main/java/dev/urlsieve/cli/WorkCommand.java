package dev.urlsieve.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Daemons;
import dev.urlsieve.filter.Durations;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "work",
        description = {
            "Run a command for each queued URL, and queue the URLs that it prints.",
            "An item is done once the command exits with 0. Put -- before the command."
        })
final class WorkCommand extends FilterCommand {
    private static final int RENEWALS_A_LEASE = 3;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "It gets the URL in place of an argument {}, or else as its last")
    private List<String> command = new ArrayList<>();

    @Option(
            names = {"-j", "--jobs"},
            description = "How many to run at once. By default 1")
    private int jobs = 1;

    @Option(names = "--lease", description = "How long an item stays held if this process dies. By default 60s")
    private String lease = "60s";

    @Option(names = "--retry-after", description = "The pause before a failed item's next attempt. By default 10s")
    private String retryAfter = "10s";

    @Option(names = "--follow", description = "Wait for more when the queue is empty")
    private boolean follows;

    private final Set<String> held = ConcurrentHashMap.newKeySet();
    private final Set<Process> running = new HashSet<>();
    private final LongAdder done = new LongAdder();
    private final Skipped skipped = new Skipped();
    private volatile boolean isStopping;

    @Override
    public Integer call() {
        Fields.between("--jobs", jobs, 1, 256);
        Duration leaseTime = Durations.between("--lease", lease, "1s", "7d");
        Durations.between("--retry-after", retryAfter, "0s", "365d");
        JsonNode stats = service().stats(filter);
        if (isBlacklist(stats)) {
            throw new Failure("'" + filter + "' is a blacklist. Only a dedup filter has a queue.");
        }

        ScheduledExecutorService threads = Executors.newScheduledThreadPool(jobs + 1, Daemons.named("work"));
        Daemons.repeat(threads, leaseTime.dividedBy(RENEWALS_A_LEASE), this::renew);
        CompletableFuture<Void> all = CompletableFuture.allOf(
                Stream.generate(() -> CompletableFuture.runAsync(() -> workUntilEmpty(stats), threads))
                        .limit(jobs)
                        .toArray(CompletableFuture<?>[]::new));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop();
            all.exceptionally(reported -> null)
                    .completeOnTimeout(null, 1, TimeUnit.MINUTES)
                    .join();
        }));
        Completions.await(all);

        skipped.summarize();
        long failed = counts(service()).path("failed").asLong();
        Terminal.say("done %d, failed %d".formatted(done.sum(), failed));
        return failed == 0 ? 0 : 1;
    }

    private void workUntilEmpty(JsonNode stats) {
        Service service = newService();
        try {
            // Another worker may still queue more, or die and leave its item.
            for (String wait = "0s"; !isStopping; ) {
                JsonNode items = post(service, "take", Map.of("count", 1, "lease", lease, "wait", wait))
                        .path("items");
                items.forEach(item -> work(service, stats, item));
                wait = items.isEmpty() ? "1s" : "0s";
                if (items.isEmpty() && !follows && isEmpty(counts(service))) {
                    return;
                }
            }
        } catch (RuntimeException e) {
            stop();
            throw e;
        }
    }

    private void work(Service service, JsonNode stats, JsonNode item) {
        String id = item.path("id").asString();
        String url = item.path("url").asString();
        String data = item.path("data").asString("");
        held.add(id);
        try {
            if (url.startsWith("-") || (url + data).indexOf(0) >= 0) {
                Terminal.warn(
                        "Failed for good, as it would pass for an option or holds a NUL: " + Refusal.excerpt(url));
                post(service, "release", Map.of("ids", List.of(id), "giveUp", true));
            } else if (runAndQueue(service, stats, url, data)) {
                done.add(post(service, "done", Map.of("ids", List.of(id)))
                        .path("changed")
                        .asLong());
            } else {
                post(
                        service,
                        "release",
                        isStopping
                                ? Map.of("ids", List.of(id))
                                : Map.of("ids", List.of(id), "failed", true, "delay", retryAfter));
            }
        } catch (IOException | InterruptedException e) {
            post(service, "release", Map.of("ids", List.of(id)));
            throw new Failure("The command can't be run: " + e.getMessage());
        } finally {
            held.remove(id);
        }
    }

    /** What a command prints counts only if it succeeds, so it waits in a file. */
    private boolean runAndQueue(Service service, JsonNode stats, String url, String data)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile("urlsieve-work", ".txt");
        try {
            int status = run(url, data, output);
            if (status != 0) {
                // Ctrl-C reaches the command a moment before it reaches this process.
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
                if (!isStopping) {
                    Terminal.warn("The command exited with " + status + " for " + Refusal.excerpt(url));
                }
                return false;
            }
            return queue(service, stats, output, url);
        } finally {
            Files.delete(output);
        }
    }

    private boolean queue(Service service, JsonNode stats, Path output, String url)
            throws IOException, InterruptedException {
        try (InputStream in = Files.newInputStream(output)) {
            LineInput.forEachBatch(in, readsUrls(stats), lines -> {
                byte[] symbols = service.retrying(
                        service.request("POST", Service.path(filter, "/queue/add")),
                        add -> service.symbols(add, lines));
                IntStream.range(0, lines.size())
                        .filter(line -> symbols[2 * line] == '-')
                        .forEach(line -> skipped.noteLine(lines, line, () -> "it is not a URL that this filter takes"));
            });
            return true;
        } catch (Failure failure) {
            if (failure.isOfRequest()) {
                throw failure;
            }
            Terminal.warn("What the command printed for " + Refusal.excerpt(url) + " is not lines of text.");
            return false;
        }
    }

    private int run(String url, String data, Path output) throws IOException, InterruptedException {
        if (!Charset.forName(System.getProperty("sun.jnu.encoding"))
                .newEncoder()
                .canEncode(url + data)) {
            throw new IOException("this locale can't pass on " + Refusal.excerpt(url) + ". Set LC_ALL=C.UTF-8.");
        }
        List<String> arguments = new ArrayList<>(command);
        if (!Collections.replaceAll(arguments.subList(1, arguments.size()), "{}", url)) {
            arguments.add(url);
        }
        ProcessBuilder builder = new ProcessBuilder(arguments)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().remove("URLSIEVE_KEY");
        builder.environment().put("URLSIEVE_DATA", data);
        Process process;
        synchronized (running) {
            if (isStopping) {
                return -1;
            }
            process = builder.start();
            running.add(process);
        }
        process.getOutputStream().close();
        int status = process.waitFor();
        synchronized (running) {
            running.remove(process);
        }
        // A command may well exit with 0 when it is told to stop half way.
        return isStopping ? -1 : status;
    }

    private void stop() {
        synchronized (running) {
            isStopping = true;
            running.forEach(process -> Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                    .toList()
                    .forEach(ProcessHandle::destroy));
        }
    }

    private void renew() {
        try {
            if (!held.isEmpty()) {
                service().json(request("POST", "/queue/renew"), Map.of("ids", List.copyOf(held), "lease", lease));
            }
        } catch (Failure failure) {
            Terminal.warn("Leases can't be renewed. " + failure.getMessage());
        }
    }

    private JsonNode post(Service service, String call, Map<String, Object> body) {
        return Service.retrying(() ->
                service.json(service.request("POST", Service.path(filter, "/queue/" + call)), body));
    }

    private JsonNode counts(Service service) {
        return Service.retrying(() -> service.json(service.request("GET", Service.path(filter, "/queue"))));
    }

    private static boolean isEmpty(JsonNode counts) {
        return counts.path("waiting").asLong() + counts.path("leased").asLong() == 0;
    }
}
