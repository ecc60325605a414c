package dev.urlsieve.metrics;

import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(ServiceProcess.E2E)
class MonitoringIT {
    private static final String READ_KEY = "read-secret";
    private static final String ADMIN_KEY = "admin-secret";
    private static final String FEEDS = "--urlsieve.filters.blacklist.feeds.";

    @TempDir
    Path folder;

    @Test
    void promtoolAcceptsTheConfigurationAndPassesTheRulesTests() throws IOException {
        Path config = PrometheusProcess.configure(folder, List.of(8080), READ_KEY);
        Programs.run("promtool", "check", "config", config.toString());
        Programs.run("promtool", "test", "rules", PrometheusProcess.FILES + "/alerts.test.yml");
    }

    @Test
    void watchesASingleNode() throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder, options().toArray(String[]::new));
                PrometheusProcess prometheus = new PrometheusProcess(folder, List.of(service.port()), READ_KEY)) {
            service.client().get("/actuator/prometheus").expect(401);
            overfillAFilter(service.client());

            awaitFiguresAndAlerts(prometheus);
            awaitEveryQuery(prometheus, "urlsieve_cluster_");
            assertThat(prometheus.values("urlsieve_feed_interval_seconds")).containsExactlyInAnyOrder(1.0, 5400.0);

            service.kill();
            EVENTUALLY.untilAsserted(() -> assertThat(alerts(prometheus)).containsExactly("UrlsieveScrapeFailing"));
        }
    }

    @Test
    void watchesACluster() throws IOException {
        try (ClusterProcesses cluster = new ClusterProcesses("MonitoringIT", options())) {
            // The cluster's own start asks for its status without a key.
            for (Member member : cluster.members()) {
                member.start();
            }
            EVENTUALLY.until(() -> cluster.members().stream().allMatch(Member::isReady));
            List<Integer> ports =
                    cluster.members().stream().map(it -> it.client().port()).toList();
            try (PrometheusProcess prometheus = new PrometheusProcess(folder, ports, READ_KEY)) {
                overfillAFilter(cluster.client());

                EVENTUALLY.untilAsserted(
                        () -> assertThat(shown(prometheus, "Members")).containsExactly(3.0, 3.0, 0.0));
                awaitFiguresAndAlerts(prometheus);
                awaitEveryQuery(prometheus, "urlsieve_journal_");

                cluster.member(2).kill();
                EVENTUALLY.untilAsserted(() -> {
                    assertThat(shown(prometheus, "Members")).containsExactly(2.0, 2.0, 1.0);
                    assertThat(shown(prometheus, "Count")).containsExactly(1500.0);
                    assertThat(alerts(prometheus)).containsOnlyOnce("UrlsieveMemberMissing", "UrlsieveScrapeFailing");
                });
            }
        }
    }

    /** The feed "gone" goes stale at once, and "good" never does. */
    private List<String> options() throws IOException {
        return List.of(
                "--urlsieve.keys.read=" + READ_KEY,
                "--urlsieve.keys.admin=" + ADMIN_KEY,
                FEEDS + "good.file=" + Files.writeString(folder.resolve("good.txt"), "bad.example\n"),
                FEEDS + "good.interval=90m",
                FEEDS + "gone.file=" + folder.resolve("gone.txt"),
                FEEDS + "gone.interval=1s",
                FEEDS + "gone.required=false");
    }

    /** In three batches, so that each member of a cluster counts one. */
    private static void overfillAFilter(Client client) {
        Client admin = client.with("X-API-Key", ADMIN_KEY);
        admin.create("small", "{\"expectedInsertions\": 1000, \"falsePositiveRate\": 1e-9}")
                .expect(201);
        for (String host : List.of("a.example", "b.example", "c.example")) {
            admin.answers(
                    "small",
                    "add",
                    IntStream.range(0, 500)
                            .mapToObj(page -> "http://" + host + "/" + page)
                            .toList());
        }
    }

    private static void awaitFiguresAndAlerts(PrometheusProcess prometheus) {
        EVENTUALLY.untilAsserted(() -> {
            assertThat(prometheus.values("sum(urlsieve_adds_total)")).containsExactly(1500.0);
            assertThat(shown(prometheus, "Count")).containsExactly(1500.0);
            assertThat(shown(prometheus, "Fullest filter")).containsExactly(1.5);
            assertThat(prometheus.values(
                            Dashboard.panel("Stale feeds", "blacklist").get(0)))
                    .containsExactly(1.0);
            assertThat(alerts(prometheus))
                    .containsExactlyInAnyOrder("UrlsieveFilterPastExpectedCount", "UrlsieveFeedStale");
        });
    }

    /** Each test leaves out the series that only the other's service has. */
    private static void awaitEveryQuery(PrometheusProcess prometheus, String absentSeries) {
        List<Query> rules = prometheus.rules().stream().map(Query::ofRule).toList();
        assertThat(rules).isNotEmpty();
        Stream.concat(rules.stream(), Dashboard.queries().stream())
                .filter(query -> !query.promql().contains(absentSeries))
                .forEach(query -> EVENTUALLY.untilAsserted(() -> {
                    query.assertFitsTheScrapeOf(prometheus);
                    if (!rules.contains(query)) {
                        assertThat(prometheus.query(query.promql()))
                                .as(query.promql())
                                .isNotEmpty();
                    }
                }));
    }

    private static List<Double> shown(PrometheusProcess prometheus, String panel) {
        return Dashboard.panel(panel, "small").stream()
                .flatMap(query -> prometheus.values(query).stream())
                .toList();
    }

    private static List<String> alerts(PrometheusProcess prometheus) {
        return prometheus.alerts().stream()
                .map(labels -> labels.get("alertname").asString())
                .toList();
    }
}
