package dev.urlsieve;

import static dev.urlsieve.testing.LocalSite.page;
import static dev.urlsieve.testing.LocalSite.stalling;
import static dev.urlsieve.testing.LocalSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.urlsieve.testing.Archives;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubscriptionsIT {
    private static final String FEED = "--urlsieve.filters.blacklist.feeds.list";
    private static final String LABELS = "{filter=\"blacklist\",source=\"list\"} ";
    private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(1));

    @TempDir
    Path folder;

    @Test
    void followsAFeedAndKeepsItsRulesThroughFailuresAndAKill() throws IOException {
        try (LocalSite site = new LocalSite()) {
            String[] options = {FEED + ".url=" + site.url("/secret?token=secret"), FEED + ".interval=1s"};
            site.answer(page("old.example\n"));
            try (ServiceProcess service = ServiceProcess.start(folder, options)) {
                SOON.until(() -> oldAndNew(service).equals("10"));
                site.answer(page("new.example\n"));
                SOON.until(() -> oldAndNew(service).equals("01"));
                site.answer(status(500));
                SOON.until(() -> service.log().contains("status 500"));

                assertThat(metrics(service))
                        .contains("urlsieve_feed_age_seconds" + LABELS, "urlsieve_feed_failures_total" + LABELS)
                        .doesNotContain("urlsieve_feed_failures_total" + LABELS + "0.0", "secret");
                assertThat(service.log()).doesNotContain("secret");
            }
            try (ServiceProcess service = ServiceProcess.start(folder, options)) {
                SOON.until(() -> service.log().contains("status 500"));
                assertThat(oldAndNew(service)).isEqualTo("01");

                site.answer(page("old.example\n"));
                Client client = service.client();
                client.delete("blacklist").expect(204);
                assertThat(metrics(service)).doesNotContain(LABELS);
                assertThat(client.create("blacklist", "{\"kind\": \"blacklist\", \"feeds\": {}}")
                                .expect(400)
                                .detail())
                        .contains("feeds");
                client.create("blacklist", "{\"kind\": \"blacklist\"}").expect(201);
                SOON.until(() -> oldAndNew(service).equals("10"));
                assertThat(metrics(service)).contains("urlsieve_feed_failures_total" + LABELS + "0.0");
            }
        }
    }

    @Test
    void aRestartFetchesOnlyWhatIsDueAndAStalledFeedDelaysNeitherStartNorStop() throws IOException {
        try (LocalSite site = new LocalSite();
                LocalSite slow = new LocalSite()) {
            site.answer(page("old.example\n"));
            slow.answer(stalling("new.example\n"));
            Map<String, String> variables = Map.of(
                    "URLSIEVE_FILTERS_BLACKLIST_FEEDS_LIST_URL",
                    site.url("/"),
                    "URLSIEVE_FILTERS_BLACKLIST_FEEDS_SLOW_URL",
                    slow.url("/"),
                    "URLSIEVE_FILTERS_BLACKLIST_FEEDS_SLOW_REQUIRED",
                    "false");
            for (int start = 1; start <= 2; start++) {
                try (ServiceProcess service = new ServiceProcess(folder, variables).awaitReady()) {
                    int starts = start;
                    SOON.until(() -> slow.requests().size() == starts);
                    SOON.until(() -> oldAndNew(service).equals("10"));

                    service.handle().destroy();
                    service.awaitExit();
                    assertThat(service.log()).doesNotContain("The feed 'slow'", "at shutdown", "Exception");
                }
            }
            assertThat(site.requests()).hasSize(1);
        }
    }

    @Test
    void isNotReadyAndCallsNothingCleanUntilItsFeedHasLoadedAndHoldsACollapse() throws IOException {
        try (LocalSite site = new LocalSite();
                ServiceProcess service = new ServiceProcess(
                        folder,
                        Map.of(),
                        FEED + ".url=" + site.url("/"),
                        FEED + ".members=ads",
                        FEED + ".headers.Auth-Key=secret")) {
            Client client = service.client();
            String refresh = "/v1/filters/blacklist/sources/list/refresh";
            SOON.until(() -> oldAndNew(service).contains("status 404"));
            assertThat(client.checkOne("blacklist", "new.example").expect(503).detail())
                    .contains("'list'");
            client.with("X-Original-URL", "http://new.example/")
                    .get("/v1/filters/blacklist/gate/nginx")
                    .expect(503);
            client.get("/actuator/health/readiness").expect(503);
            client.get("/actuator/health/liveness").expect(200);
            client.send("POST", refresh, new byte[0]).expect(502);
            assertThat(metrics(service)).contains("urlsieve_feed_awaited" + LABELS + "1.0");

            String urls = String.join("\n", Batches.numbered("a", 0, 200));
            site.answer(page(Archives.compress(
                    "bzip2",
                    Archives.tar("ads/domains", "old.example", "ads/urls", urls, "ok/domains", "new.example"))));
            assertThat(client.send("POST", refresh, new byte[0])
                            .expect(200)
                            .json()
                            .get("rules")
                            .asInt())
                    .isEqualTo(201);
            client.get("/actuator/health/readiness").expect(200);
            assertThat(site.lastRequest().headers().getFirst("Auth-Key")).isEqualTo("secret");

            site.answer(page(Archives.zip("ads/domains", "new.example")));
            client.send("POST", refresh, new byte[0]).expect(409);
            assertThat(metrics(service)).contains("urlsieve_feed_held" + LABELS + "1.0");
            assertThat(oldAndNew(service)).isEqualTo("10");
            client.send("POST", refresh + "?acceptShrink=true", new byte[0]).expect(200);
            assertThat(oldAndNew(service)).isEqualTo("01");
        }
    }

    @Test
    void aMisplacedAddressStopsTheStartAndIsNotShown() throws IOException {
        for (String setting : List.of(FEED, FEED + ".ulr", "--urlsieve.filters.seen.feeds.list.url")) {
            try (ServiceProcess service = new ServiceProcess(folder, Map.of(), setting + "=http://127.0.0.1/secret")) {
                assertThat(service.awaitExit()).isNotZero();
                assertThat(service.log()).contains("feeds.list").doesNotContain("secret");
            }
        }
    }

    private static String oldAndNew(ServiceProcess service) {
        Client.Reply reply =
                service.client().sendLines("blacklist", "check", List.of("http://old.example/", "http://new.example/"));
        return reply.text().replace("\n", "");
    }

    private static String metrics(ServiceProcess service) {
        return service.client().get("/actuator/prometheus").expect(200).text();
    }
}
