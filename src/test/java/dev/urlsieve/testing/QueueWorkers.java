package dev.urlsieve.testing;

import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Crawlers of an imagined site, in which page n links to 2n + 1 and 2n + 2. Some die with items in hand. */
public final class QueueWorkers {
    public interface Faults {
        /** Called each time that the crawl has got a good way further. */
        void strike(int round) throws Exception;
    }

    private static final String FILTER = "queue";
    private static final int PAGES = 6_000;
    private static final int WORKERS = 3;
    private static final Duration LEASE = Duration.ofSeconds(15);

    private final Client client;
    private final Set<String> fetched = ConcurrentHashMap.newKeySet();

    /** By URL, the moment until which its latest lease is sure to run. */
    private final Map<String, Long> heldUntil = new ConcurrentHashMap<>();

    private final Semaphore mayFetch = new Semaphore(0);
    private volatile boolean hasFailed;

    private QueueWorkers(Client client) {
        this.client = client;
    }

    /** Every page must in the end be done, and none be held by two at once. */
    public static void crawl(Client client, int rounds, Faults faults) throws Exception {
        client.create(FILTER, "{\"expectedInsertions\": 2000000, \"falsePositiveRate\": 1e-9, \"maxAttempts\": 100}")
                .expect(201);
        client.answers(FILTER, "queue/add", List.of(url(0)));
        QueueWorkers workers = new QueueWorkers(client);
        Threads.together(WORKERS + 1, thread -> {
            try {
                if (thread < WORKERS) {
                    workers.work(new Random(thread));
                } else {
                    workers.strike(rounds, faults);
                }
                return null;
            } catch (Exception | Error e) {
                workers.hasFailed = true;
                workers.mayFetch.release(100 * PAGES);
                throw e;
            }
        });
        assertThat(workers.fetched).hasSize(PAGES);
        assertThat(workers.call("GET", "queue", "")).hasToString("{\"waiting\":0,\"leased\":0,\"failed\":0}");
        client.delete(FILTER);
    }

    private void strike(int rounds, Faults faults) throws Exception {
        int stretch = PAGES / (rounds + 1);
        Random random = new Random(1);
        for (int round = 0; round < rounds; round++) {
            mayFetch.release(stretch);
            int left = random.nextInt(stretch / 4, stretch * 3 / 4);
            EVENTUALLY.pollInterval(Duration.ofMillis(2)).until(() -> hasFailed || mayFetch.availablePermits() < left);
            faults.strike(round);
        }
        mayFetch.release(100 * PAGES);
    }

    private void work(Random random) throws InterruptedException {
        while (!hasFailed) {
            long asked = System.nanoTime();
            JsonNode items = call("POST", "queue/take?count=20&wait=200ms&lease=" + LEASE.toSeconds() + "s", "")
                    .get("items");
            for (String url : items.findValuesAsString("url")) {
                Long until = heldUntil.put(url, asked + LEASE.toNanos());
                // A restart sets the service's clock anew, to the millisecond.
                assertThat(until == null || System.nanoTime() - until > -50_000_000)
                        .as("%s is held once", url)
                        .isTrue();
            }
            if (items.isEmpty()
                    && fetched.size() == PAGES
                    && call("GET", "queue", "").valueStream().allMatch(count -> count.asInt() == 0)) {
                return;
            }
            boolean dies = fetched.size() > PAGES / 4 && fetched.size() < PAGES / 2 && random.nextInt(20) == 0;
            if (!items.isEmpty() && !dies) {
                finish(items);
            }
        }
    }

    private void finish(JsonNode items) throws InterruptedException {
        mayFetch.acquire(items.size());
        List<String> urls = items.findValuesAsString("url");
        List<String> links = urls.stream()
                .map(url -> Integer.parseInt(url.substring(url.lastIndexOf('/') + 1)))
                .flatMap(page -> Stream.of(0, 2 * page + 1, 2 * page + 2))
                .filter(page -> page < PAGES)
                .map(QueueWorkers::url)
                .toList();
        call("POST", "queue/add", JsonMapper.shared().writeValueAsString(Map.of("urls", links)));
        fetched.addAll(urls);
        call(
                "POST",
                "queue/done",
                JsonMapper.shared().writeValueAsString(Map.of("ids", items.findValuesAsString("id"))));
    }

    private JsonNode call(String method, String call, String body) {
        return EVENTUALLY
                .pollInSameThread()
                .until(
                        () -> client.sendJson(method, "/v1/filters/" + FILTER + "/" + call, body),
                        reply -> reply.status() != 503)
                .expect(200)
                .json();
    }

    private static String url(int page) {
        return "https://site.example/" + page;
    }
}
