package dev.urlsieve;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.RawRedis;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One team's key beside another team's filters, and the audit log of what both did. */
class NamedKeysIT {
    private static final String NAMED = "--urlsieve.keys.named.";

    @TempDir
    static Path folder;

    private static ServiceProcess service;
    private static Client admin;
    private static Client team;

    @BeforeAll
    static void start() throws IOException {
        Map<String, String> variables = Map.of(
                "URLSIEVE_KEYS_NAMED_FORUM_KEY", "forum-secret",
                "URLSIEVE_KEYS_NAMED_FORUM_ROLE", "admin",
                "URLSIEVE_KEYS_NAMED_FORUM_FILTERS", "forum-*,*-ours");
        String[] options = {
            ServiceProcess.WITH_REDIS_PORT,
            "--urlsieve.keys.admin=admin-secret",
            NAMED + "kiosk.key=kiosk-secret",
            NAMED + "kiosk.role=read",
            NAMED + "kiosk.filters=hidden@kiosk"
        };
        try (ServiceProcess first = new ServiceProcess(folder, variables, options).awaitReady()) {
            Client client = first.client().with("X-API-Key", "admin-secret");
            for (String name : List.of("hidden", "hidden-damaged", "forum-links")) {
                client.create(name, "{\"kind\": \"blacklist\", \"expectedInsertions\": 100}")
                        .expect(201);
            }
            client.create("hidden-seen", "{\"expectedInsertions\": 100}").expect(201);
            client.putSource("hidden", "list", "bad.example".getBytes(UTF_8)).expect(200);
            for (String policy : List.of("kiosk", "not-ours")) {
                client.sendJson("PUT", "/v1/filters/hidden/policies/" + policy, "{\"sources\": [\"list\"]}")
                        .expect(201);
            }
        }
        String id =
                Hashing.sha256().hashString("hidden-damaged", UTF_8).toString().substring(0, 32);
        PathUtils.cleanDirectory(folder.resolve("data/filters/" + id + "/rules"));
        service = new ServiceProcess(folder, variables, options).awaitReady();
        admin = service.client().with("X-API-Key", "admin-secret");
        team = service.client().with("X-API-Key", "forum-secret");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    /** The OpenAPI document is tested to hold every route. */
    static Stream<Arguments> routesOfAFilter() {
        return admin.get("/v3/api-docs").json().get("paths").properties().stream()
                .filter(path -> path.getKey().contains("{name}"))
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .map(method -> Arguments.of(method.toUpperCase(Locale.ROOT), path.getKey())));
    }

    @ParameterizedTest
    @MethodSource("routesOfAFilter")
    void everyRouteRefusesAnotherFilterAsItDoesAMissingOne(String method, String route) {
        Set<String> replies = new HashSet<>();
        for (String name : List.of(
                "hidden", "%68idden", "hidden-seen", "hidden-damaged", "hidden@not-ours", "Forum-links", "missing")) {
            String path =
                    route.replace("{name}", name).replace("{source}", "list").replace("{policy}", "kiosk");
            replies.add(team.with("X-Original-URL", "http://a.example/")
                    .sendJson(method, path, method.equals("GET") ? "" : "{}")
                    .expect(403)
                    .detail());
        }
        assertThat(replies).containsExactly("The key 'forum' is only for the filters [forum-*, *-ours].");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BF.EXISTS ~ a",
                "BF.MEXISTS ~ a",
                "BF.ADD ~ a",
                "BF.MADD ~ a",
                "BF.INSERT ~ ITEMS a",
                "BF.RESERVE ~ 0.1 10",
                "BF.CARD ~",
                "BF.INFO ~",
                "EXISTS ~",
                "TYPE ~",
                "DEL forum-links ~"
            })
    void soDoesTheRedisPort(String command) throws IOException {
        try (RawRedis redis = new RawRedis(service.redisPort())) {
            redis.expect("AUTH forum-secret", "+OK");
            for (String name : List.of("hidden", "hidden-seen", "hidden-damaged", "hidden@not-ours", "missing")) {
                assertThat(redis.ask(command.replace("~", name))).startsWith("-NOPERM The key 'forum'");
            }
            redis.expect("BF.EXISTS forum-links a.example", ":0");
        }
    }

    @Test
    void listsAndMetricsHoldOnlyItsOwn() {
        assertThat(admin.get("/v1/filters").text()).contains("hidden-damaged");
        assertThat(team.get("/v1/filters").expect(200).text())
                .contains("forum-links")
                .doesNotContain("hidden", "seen");
        assertThat(team.get("/actuator/prometheus").expect(200).text().lines())
                .contains("# TYPE urlsieve_insertions gauge")
                .filteredOn(line -> !line.startsWith("#"))
                .isNotEmpty()
                .allMatch(line -> line.contains("filter=\"forum-"));
        for (String path : List.of("/v1/cluster", "/actuator", "/actuator/health", "/actuator/prometheus/")) {
            team.get(path).expect(403);
        }
    }

    @Test
    void aKeyForOnePolicyCanOnlyCheckThroughThat() throws IOException {
        Client kiosk = service.client().with("X-API-Key", "kiosk-secret");

        assertThat(kiosk.answers("hidden@kiosk", "check", List.of("bad.example")))
                .isEqualTo("1");
        kiosk.checkOne("hidden", "bad.example").expect(403);
        kiosk.checkOne("hidden@not-ours", "bad.example").expect(403);
        try (RawRedis redis = new RawRedis(service.redisPort())) {
            redis.expect("AUTH kiosk-secret; BF.MEXISTS hidden@kiosk bad.example a.example", "+OK *2 :1 :0");
            assertThat(redis.ask("AUTH admin-secret; BF.EXISTS hidden@typo a.example"))
                    .startsWith("+OK -ERR");
            assertThat(redis.ask("BF.EXISTS typo@kiosk a.example")).startsWith("-ERR");
        }
    }

    @Test
    void everyChangeIsOneLineWithItsKeysName() throws IOException {
        String at = "/v1/filters/forum-audit";
        String reason = "one\n{\"key\":\"admin[0]\"}\u001b[2J\u2028é";
        team.create("forum-audit", "{\"kind\": \"blacklist\", \"expectedInsertions\": 100}")
                .expect(201);
        for (int repeat = 0; repeat < 2; repeat++) {
            team.with("Idempotency-Key", "once")
                    .sendJson(
                            "POST",
                            at + "/add",
                            JsonMapper.shared()
                                    .writeValueAsString(
                                            Map.of("url", "http://ann:secret@a.example/x", "reason", reason)))
                    .expect(200);
        }
        assertThat(admin.get(at + "/rules").json().at("/rules/0/createdBy").asString())
                .isEqualTo("forum");
        try (RawRedis redis = new RawRedis(service.redisPort())) {
            redis.expect("AUTH forum-secret; BF.ADD forum-audit b.example; BF.ADD forum-audit b.example", "+OK :1 :0");
        }
        admin.answers("forum-audit", "remove", List.of("b.example", "absent.example"));
        team.importFile("forum-audit", "c.example".getBytes(UTF_8)).expect(200);
        for (String upload : List.of("list", "list?dryRun=true", "list?mode=monitor")) {
            team.putSource("forum-audit", upload, "d.example".getBytes(UTF_8)).expect(200);
        }
        for (String call : List.of(
                "POST /sources/list/rollback",
                "DELETE /sources/list",
                "PUT /policies/p",
                "DELETE /policies/p",
                "POST /clear",
                "DELETE ")) {
            assertThat(team.sendJson(call.split(" ", -1)[0], at + call.split(" ", -1)[1], "")
                            .status())
                    .isLessThan(300);
        }

        String log = Files.readString(folder.resolve("data/audit.log"), US_ASCII);
        List<JsonNode> lines = log.lines()
                .map(JsonMapper.shared()::readTree)
                .filter(line -> line.get("filter").asString().equals("forum-audit"))
                .toList();

        assertThat(lines)
                .extracting(line ->
                        line.get("key").asString() + " " + line.get("change").asString())
                .containsExactly(
                        "forum filter.create",
                        "forum rules.add",
                        "forum rules.add",
                        "admin[0] rules.remove",
                        "forum rules.import",
                        "forum source.upload",
                        "forum source.upload",
                        "forum source.rollback",
                        "forum source.drop",
                        "forum policy.put",
                        "forum policy.delete",
                        "forum filter.clear",
                        "forum filter.delete");
        assertThat(lines.get(1).get("reason").asString()).isEqualTo(reason);
        assertThat(lines.get(3).get("rules").toString())
                .isEqualTo("[{\"pattern\":\"b.example\",\"scope\":\"domain\",\"action\":\"block\"}]");
        assertThat(log).doesNotContain("secret", "\u001b");
    }
}
